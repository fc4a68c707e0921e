package dev.isobar.simulator;

import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.MemoryBacklog;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Tally;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.fault.FaultInjector;
import dev.isobar.simulator.fault.NetworkFaults;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a scenario in virtual time. The same scenario and seed give the same result. */
public final class Simulation {
  /** Far enough from overflow that any stated time can still be added. */
  private static final long END_OF_TIME = Long.MAX_VALUE / 2;

  private final Scenario scenario;
  private final RunObserver observer;
  private final VirtualTime time = new VirtualTime();
  private final Services services;
  private final @Nullable FaultInjector faults;
  private final StallDetector stalls;
  private JobStream jobs = JobStream.of(List.of());
  private @Nullable Job next;
  private boolean playing = true;
  private long sampleAt;

  public Simulation(Scenario scenario, PolicyCatalog catalog, RunObserver observer) {
    this(scenario, catalog, observer, Integer.MAX_VALUE);
  }

  /** With a live broker's bound on the open batch jobs of one home. */
  public Simulation(Scenario scenario, PolicyCatalog catalog, RunObserver observer, int window) {
    this.scenario = scenario;
    this.observer = observer;
    Federation federation = scenario.federation();
    Recovery recovery = Recovery.of(scenario.longestDelay(), 1);
    Broker.Settings settings =
        new Broker.Settings(observer, new MemoryBacklog(), window, recovery, false);
    if (!scenario.faults().isEmpty()) {
      NetworkFaults networkFaults = new NetworkFaults(scenario.seed());
      FaultyHost host =
          new FaultyHost(
              federation,
              time,
              recovery,
              networkFaults,
              FaultInjector.mayCrash(scenario.faults()),
              scenario.seed());
      services = new Services(scenario, catalog, observer, host, settings, time::now);
      faults = new FaultInjector(time, networkFaults, services.on(host, time), federation.size());
    } else {
      services =
          new Services(
              scenario,
              catalog,
              observer,
              new FaultFreeHost(federation, time),
              settings,
              time::now);
      faults = null;
    }
    stalls = new StallDetector(scenario, services, time, faults);
  }

  public static Result run(Scenario scenario, PolicyCatalog catalog) {
    return new Simulation(scenario, catalog, RunObserver.NONE).run();
  }

  /** Runs until every job has ended and the measured span is over. Call it once. */
  public Result run() {
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      start(jobs);
      advance();
    }
    return finish();
  }

  /** Begins a run that the caller takes step by step. The caller closes the jobs afterwards. */
  public void start(JobStream jobs) {
    this.jobs = jobs;
    services.startAll();
    time.runAt(0);
    if (faults != null) {
      faults.schedule(scenario.faults(), scenario.seed());
    }
    sampleAt = observer.nextSampleTime();
    next = jobs.next();
  }

  /** Runs until a {@link #pause}, and returns true, or to the end, and returns false. */
  public boolean advance() {
    time.resume();
    while (playing && !time.paused()) {
      playing = (next != null || services.brokerState().openCount() > 0) && playNextInstant();
      // While jobs arrive, their stream can end the run.
      if (next == null && Thread.currentThread().isInterrupted()) {
        throw new CancellationException("interrupted");
      }
    }
    long measureEnd = scenario.federation().rules().measure().to();
    while (measureEnd != Time.NEVER && time.now() < measureEnd && !time.paused()) {
      advanceTo(Math.min(time.nextTime(), measureEnd));
    }
    return time.paused();
  }

  /**
   * Makes {@link #advance} return after the present event. What the caller then does through a
   * policy's context happens before any other event.
   */
  public void pause() {
    time.pause();
  }

  /** Call it once, when {@link #advance} has returned false. */
  public Result finish() {
    Result result = services.result(time.now());
    observer.finished(time.now(), services.nodes());
    return result;
  }

  /** Like {@link #run}, with one site out of service from the start. */
  public Result runWithout(int site) {
    time.at(0, () -> services.drain(site, true));
    return run();
  }

  /** Does to the broker what an operator would at this time, unless the broker is down then. */
  void at(long when, Consumer<Broker> operation) {
    time.at(
        when,
        () -> {
          if (services.broker() != null) {
            operation.accept(services.broker());
          }
        });
  }

  /** Model time; after {@link #run}, when the run ended. */
  public long now() {
    return time.now();
  }

  /** The totals behind the result, for distributions and hourly figures. */
  public Tally tally() {
    return services.brokerState().tally();
  }

  /** Returns false if the run has stalled for good. */
  private boolean playNextInstant() {
    // While the broker is down, clients keep their jobs and try again.
    long arrival =
        next == null || services.broker() == null
            ? Time.NEVER
            : Math.max(next.arrival(), time.now());
    if (arrival == Time.NEVER && stalls.stalled()) {
      for (; next != null; next = jobs.next()) {
        services.brokerState().countUnfinished(next);
      }
      return false;
    }
    long when = Math.min(arrival, time.nextTime());
    advanceTo(when);
    Broker broker = services.broker();
    if (when == arrival && broker != null && !time.paused()) {
      for (Job job = next; job != null && job.arrival() <= when; job = next) {
        if (job.options().inWorkflow()) {
          submitWorkflows(broker, when);
        } else {
          broker.submit(job);
          next = jobs.next();
        }
      }
      time.runAt(when);
    }
    return true;
  }

  /** Submits together the next jobs that are due and of workflows, as a client does in a batch. */
  private void submitWorkflows(Broker broker, long now) {
    List<Job> together = new ArrayList<>();
    for (;
        next != null && next.arrival() <= now && next.options().inWorkflow();
        next = jobs.next()) {
      together.add(next);
    }
    broker.submitTogether(together, List.of());
  }

  private void advanceTo(long when) {
    if (when > END_OF_TIME) {
      throw new BadInput("the run would last over 100,000 years: check the durations and speeds");
    }
    while (sampleAt < when) {
      time.runAt(Math.max(sampleAt, time.now()));
      observer.sample(sampleAt, services.nodes());
      sampleAt = observer.nextSampleTime();
    }
    time.runAt(when);
  }
}
