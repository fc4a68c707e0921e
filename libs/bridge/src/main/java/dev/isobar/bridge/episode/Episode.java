package dev.isobar.bridge.episode;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.node.FederationMeter;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.RunningTotals;
import dev.isobar.policies.agent.AgentQueue;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.run.RunNotes;
import dev.isobar.simulator.run.RunResult;
import org.jspecify.annotations.Nullable;

/** One run of a scenario, which stops whenever a balancer has a job to decide on. */
public final class Episode implements AutoCloseable {
  private final Scenario scenario;
  private final Reward reward;
  private final SteppedPolicy policy;
  private final FederationMeter meter;
  private final OpenWaits openWaits;
  private final Simulation simulation;
  private final JobStream jobs;
  private final double[] totals;
  private final double[] added;
  private @Nullable AgentQueue queue;
  private @Nullable JobView job;
  private @Nullable Result result;

  /**
   * Runs up to the first decision. The agent replaces the scenario's placement policy.
   *
   * @param putOff how long a job that is put off stays away; 0 if none may be
   */
  public Episode(Scenario scenario, PolicyCatalog catalog, long putOff, Reward reward) {
    this.scenario = scenario;
    this.reward = reward;
    this.totals = new double[reward.figures().size()];
    this.added = new double[totals.length];
    this.policy = new SteppedPolicy(putOff, this::pause);
    this.meter = new FederationMeter(scenario.federation());
    this.openWaits = new OpenWaits(scenario.federation().rules().measure());
    PolicyPair policies =
        new PolicyPair(PolicyChoice.of(policy.name()), scenario.policies().powerPolicy());
    this.simulation =
        new Simulation(scenario.withPolicies(policies), catalog.with(policy), new Metering());
    this.jobs = scenario.workload().open(scenario.seed());
    try {
      simulation.start(jobs);
      advance();
      if (over()) {
        throw new BadInput(
            "with seed " + scenario.seed() + " no job reaches a balancer, so an agent has no step");
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Decides on the job that is due, and runs to the next decision or the end. */
  public void step(int action) {
    requireNonNull(queue).act(requireNonNull(job), action);
    advance();
    RunningTotals now = RunningTotals.of(simulation.tally(), meter.measured(simulation.now()));
    long unfinished = result == null ? 0 : result.jobs().unfinished();
    double openWait = result == null ? openWaits.seconds(simulation.now()) : 0;
    for (int figure = 0; figure < totals.length; figure++) {
      double total = reward.figures().get(figure).of(now, openWait, unfinished);
      added[figure] = total - totals[figure];
      totals[figure] = total;
    }
  }

  /** Of the job that is due; null once the episode is over. The next step overwrites it. */
  public float @Nullable [] observation() {
    return queue == null || job == null ? null : queue.observe(job);
  }

  public boolean allows(int action) {
    return queue != null && job != null && queue.allows(job, action);
  }

  /**
   * What the last step added to each of {@link Reward#figures}. The first step also bears what came
   * before it. The next step overwrites the array.
   */
  public double[] added() {
    return added;
  }

  /** Of the last step. */
  public double reward() {
    return reward.of(added);
  }

  public boolean over() {
    return result != null;
  }

  /** Only once it is {@link #over}. */
  public RunResult result() {
    Result ended = requireNonNull(result);
    return new RunResult(ended, null, RunNotes.of(ended, scenario), null, null);
  }

  @Override
  public void close() {
    if (result == null) {
      jobs.close();
    }
  }

  private void pause() {
    simulation.pause();
  }

  private void advance() {
    queue = policy.dueQueue();
    while (queue == null && simulation.advance()) {
      queue = policy.dueQueue();
    }
    job = queue == null ? null : queue.first();
    if (queue == null) {
      close();
      result = simulation.finish();
    }
  }

  private final class Metering implements RunObserver {
    @Override
    public void changed(JobRecord record) {
      openWaits.changed(record.status());
    }

    @Override
    public void siteChanged(int site, long time, double watts, int awakeServers, long used) {
      meter.change(site, time, watts, used);
    }

    @Override
    public void siteCrashed(int site, long time) {
      meter.change(site, time, 0, 0);
    }
  }
}
