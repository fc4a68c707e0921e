package dev.isobar.core.node;

import dev.isobar.core.load.Occupancy;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.runtime.Clock;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a site's jobs run: calls first, then batch jobs in the site's {@link
 * QueueOrder}. Before any method that changes something returns, every job that can start has
 * started, servers have been woken or put to sleep, and the meter has the new draw.
 */
final class Scheduler {
  /** The scheduler's events. */
  interface Listener {
    void started(NodeJob job);

    /** The job's time or work is up. It holds its cores until it is removed. */
    void finished(NodeJob job);

    /** The job has lost its cores or its place in the queue. No other job has them yet. */
    void removed(NodeJob job);

    void loadChanged();
  }

  private final Site site;
  private final Clock clock;
  private final Listener listener;
  private final Consumer<NodeJob> finished;

  private final Servers servers;
  private final PowerControl power;
  private final EnergyMeter meter;
  private final OccupancyMeter occupancy;
  private final SiteResources resources;
  private final BatchCores cores;
  private final QueueOrder order;
  private final JobQueue calls = new JobQueue();
  private final JobQueue batch = new JobQueue();
  private final LoadSums sums = new LoadSums();
  private SiteObserver observer = SiteObserver.NONE;
  private int siteIndex;

  Scheduler(Site site, Span measure, Clock clock, Listener listener) {
    this.site = site;
    this.clock = clock;
    this.listener = listener;
    this.finished = listener::finished;

    this.servers = new Servers(site);
    this.meter = new EnergyMeter(measure, site.tariff(), clock.now(), servers.watts());
    this.occupancy = new OccupancyMeter(site.limits(), measure);
    this.resources = new SiteResources(site.limits());
    this.cores =
        switch (site.queue()) {
          case FCFS, EASY -> new DedicatedCores(site, servers, clock, finished);
          case TIME_SHARED -> new SharedCores(site, servers, clock, finished);
        };
    this.order =
        switch (site.queue()) {
          case FCFS, TIME_SHARED -> FirstComeFirstServed.INSTANCE;
          case EASY -> new EasyBackfilling(site, servers, resources, cores);
        };
    this.power = new PowerControl(site, servers, clock, this::settle);
  }

  /** Starts a job, or else queues it: at the front if {@code first}. */
  void add(NodeJob job, boolean first) {
    enqueue(job, first);
    settle();
  }

  /** Counts a job in the site's load while it waits for data. */
  void expect(NodeJob job) {
    job.phase = NodeJob.Phase.FETCHING;
    sums.add(job);
    listener.loadChanged();
  }

  /** Starts a job if awake servers have room for it now. Otherwise it is not kept. */
  boolean addIfRoom(NodeJob job) {
    enqueue(job, false);
    boolean started = job.phase != NodeJob.Phase.QUEUED;
    if (!started) {
      release(job);
    }
    settle();
    return started;
  }

  /**
   * Takes a job off its cores or its queue, if it is still on either. Calls {@code then} before any
   * other job starts, so that its messages go out first.
   */
  void remove(NodeJob job, Consumer<NodeJob> then) {
    takeOut(job, then);
    settle();
  }

  /** Like {@link #remove}, and none of these jobs starts in the room that another leaves. */
  void removeAll(List<NodeJob> jobs, Consumer<NodeJob> then) {
    jobs.forEach(job -> takeOut(job, then));
    settle();
  }

  /** Like {@link #remove}, and wakes servers for the calls that follow a blocked one. */
  void block(NodeJob call, Consumer<NodeJob> then) {
    takeOut(call, then);
    if (resources.suffice(call)) {
      power.callBlocked(serversFor(1, call.footprint));
    }
    settle();
  }

  void wakeAll(long until) {
    power.keepAllAwake(until);
    settle();
  }

  void keepAwake(int awake) {
    power.request(awake);
    settle();
  }

  /** Empties surplus servers, where that is worth a pause of this length to their jobs. */
  void consolidate(List<NodeJob> jobs, long pause) {
    // Time-shared jobs already fill the lowest servers, and jobs that wait need the room.
    if (site.queue() == QueueDiscipline.TIME_SHARED
        || calls.first() != null
        || batch.first() != null) {
      return;
    }
    Consolidation consolidation = new Consolidation(site, clock.now(), cores.workClock(), pause);
    for (Consolidation.Source source : Consolidation.sources(jobs, servers.gpus())) {
      if (servers.awake() > power.target()
          && servers.canEmpty(source.server())
          && consolidation.worthEmptying(source)) {
        servers.empty(source.server(), source.jobs());
        source.jobs().forEach(job -> pause(job, pause));
      }
    }
    settle();
  }

  LoadReport report(int index, boolean accepting) {
    return sums.report(index, clock.now(), servers, cores.workClock(), accepting);
  }

  Usage usage(long messages) {
    return occupancy.addTo(meter.usage(clock.now(), messages), clock.now());
  }

  Occupancy held() {
    return occupancy.held();
  }

  void observe(int index, SiteObserver newObserver) {
    siteIndex = index;
    observer = newObserver;
    showState();
  }

  private void showState() {
    observer.siteChanged(siteIndex, clock.now(), servers.watts(), servers.awake(), servers.used());
  }

  List<NodeState.ServerState> serverStates() {
    return servers.states();
  }

  double watts() {
    return servers.watts();
  }

  private void enqueue(NodeJob job, boolean first) {
    sums.add(job);
    if (job.call) {
      calls.add(job, first);
      startCall(job);
    } else {
      batch.add(job, first);
      order.queued(job);
      startBatchJobs();
    }
  }

  private void takeOut(NodeJob job, Consumer<NodeJob> then) {
    if (job.phase != NodeJob.Phase.LEAVING) {
      release(job);
      listener.removed(job);
    }
    then.accept(job);
  }

  private void release(NodeJob job) {
    sums.remove(job);
    if (job.phase == NodeJob.Phase.QUEUED) {
      leaveQueue(job, NodeJob.Phase.LEAVING);
    } else if (job.phase == NodeJob.Phase.FETCHING) {
      job.phase = NodeJob.Phase.LEAVING;
    } else {
      stop(job);
    }
  }

  /** Starts what can start, wakes and sleeps servers, and meters the result. */
  private void settle() {
    do {
      NodeJob call = calls.first();
      while (call != null && startCall(call)) {
        call = calls.first();
      }
      startBatchJobs();
      cores.rebalance();
    } while (!power.allAwake() && adjustPower());
    meter.change(clock.now(), servers.watts(), servers.used());
    showState();
    listener.loadChanged();
  }

  private boolean adjustPower() {
    NodeJob call = calls.first();
    NodeJob job = batch.first();
    boolean callsWait = call != null && resources.suffice(call);
    long batchWaiting = job != null && resources.suffice(job) ? batch.demand() : 0;
    double serversShort =
        (callsWait ? serversFor(calls.size(), calls.demand()) : 0)
            + Math.max(
                (double) cores.shortfall(batchWaiting) / site.serverCapacity(),
                batchWaiting > 0 ? serversForQueuedGpus() : 0);
    return power.adjust(serversShort, callsWait || batchWaiting > 0);
  }

  private double serversForQueuedGpus() {
    long missing = batch.gpus() - servers.gpus().free();
    return missing <= 0 ? 0 : (double) missing / site.gpusPerServer();
  }

  private double serversFor(int callCount, long demand) {
    return Math.max(
        (double) demand / site.serverCallCapacity(),
        (double) callCount / site.limits().callsPerServer());
  }

  private boolean startCall(NodeJob call) {
    if (!resources.suffice(call) || !servers.holdForCall(call)) {
      return false;
    }
    begin(call);
    clock.after(call.remaining, new PhaseTimer(call, finished));
    listener.started(call);
    return true;
  }

  private void startBatchJobs() {
    for (NodeJob job = nextBatchJob(); job != null; job = nextBatchJob()) {
      job.startMark = cores.workClock();
      begin(job);
      cores.start(job);
      servers.gpus().hold(job);
      order.started(job);
      listener.started(job);
    }
  }

  private @Nullable NodeJob nextBatchJob() {
    NodeJob head = batch.first();
    return head == null ? null : order.next(head, this::fits);
  }

  private boolean fits(NodeJob job) {
    return cores.fits(job, calls.first())
        && job.gpus() <= servers.gpus().free()
        && resources.suffice(job);
  }

  private void begin(NodeJob job) {
    leaveQueue(job, NodeJob.Phase.RUNNING);
    resources.take(job);
    occupancy.change(clock.now(), job, 1);
    observer.jobStarted(siteIndex, clock.now(), job.serial(), job.footprint, job.gpus());
    sums.started(job);
    job.since = clock.now();
  }

  private void pause(NodeJob job, long pause) {
    double lostWork = pause * site.effectiveSpeed();
    order.stopped(job);
    job.startMark += lostWork;
    order.started(job);
    sums.paused(job, lostWork);
    job.pauses += pause;
    job.pausedUntil = clock.now() + pause;
    job.progress = job.progress.afterMigrating();
    servers.setPaused(job, true);
    clock.after(
        pause,
        new PhaseTimer(
            job,
            resumed -> {
              servers.setPaused(resumed, false);
              settle();
            }));
  }

  private void leaveQueue(NodeJob job, NodeJob.Phase next) {
    if (job.call) {
      calls.remove(job, next);
    } else {
      batch.remove(job, next);
      order.leftQueue(job);
    }
    if (job.foundNoRoom) {
      job.progress = job.progress.afterQueueing(clock.now() - job.since);
    }
  }

  private void stop(NodeJob job) {
    long pauseLeft = Math.max(0, job.pausedUntil - clock.now());
    long ran = clock.now() - job.since - job.pauses + pauseLeft;
    long work =
        job.call
            ? ran
            : Math.round(cores.workClock() - job.startMark + pauseLeft * site.effectiveSpeed());
    double charge = site.tariff().charge(job.ticket.cores(), ran);
    job.progress = job.progress.afterRunning(job.since, work, charge);
    job.phase = NodeJob.Phase.LEAVING;
    resources.giveBack(job);
    occupancy.change(clock.now(), job, -1);
    observer.jobStopped(siteIndex, clock.now(), job.serial());
    if (job.call) {
      servers.releaseCall(job);
    } else {
      cores.stop(job);
      servers.gpus().release(job);
      order.stopped(job);
    }
  }
}
