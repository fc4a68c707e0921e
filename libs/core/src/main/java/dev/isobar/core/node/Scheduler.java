package dev.isobar.core.node;

import dev.isobar.core.message.Usage;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.runtime.Clock;
import org.jspecify.annotations.Nullable;

/** Decides which of a site's jobs run: calls first, then batch jobs by the site's discipline. */
final class Scheduler {
  /** What the node hears of it. */
  interface Listener {
    void started(NodeJob resident);

    /** Its time or work is up. It still holds its cores until it is removed. */
    void finished(NodeJob resident);

    void loadChanged();
  }

  private final Site site;
  private final Clock clock;
  private final Listener listener;

  private final Servers servers;
  private final PowerControl power;
  private final EnergyMeter meter;
  private final SiteResources supplies;
  private final BatchCores cores;
  private final @Nullable Backfill backfill;
  private final JobQueue calls = new JobQueue();
  private final JobQueue batch = new JobQueue();
  private final LoadSums sums = new LoadSums();

  Scheduler(Site site, Span measure, Clock clock, Listener listener) {
    this.site = site;
    this.clock = clock;
    this.listener = listener;

    this.servers = new Servers(site);
    this.meter = new EnergyMeter(measure, site.tariff(), clock.now(), servers.watts());
    this.supplies = new SiteResources(site.limits());
    this.cores =
        site.queue() == QueueDiscipline.TIME_SHARED
            ? new SharedCores(site, servers, clock)
            : new DedicatedCores(site, servers, clock);
    this.backfill = site.queue() == QueueDiscipline.EASY ? new Backfill(site, servers) : null;
    this.power = new PowerControl(site, servers, clock, this::settle);
  }

  /**
   * Takes a job, and starts it if awake servers have room. The caller must then {@link #settle}.
   */
  void add(NodeJob resident, boolean first) {
    sums.add(resident);
    JobQueue line = resident.call ? calls : batch;
    if (first) {
      line.addFirst(resident);
    } else {
      line.addLast(resident);
    }
    if (resident.call) {
      startCall(resident);
      return;
    }
    if (backfill != null) {
      backfill.queued(resident);
    }
    startBatchJobs();
  }

  /** Takes a job off its cores or its queue. The caller must then {@link #settle}. */
  void remove(NodeJob resident) {
    sums.remove(resident);
    if (resident.phase == NodeJob.Phase.QUEUED) {
      leaveQueue(resident);
    } else {
      stop(resident);
    }
    resident.phase = NodeJob.Phase.PARTING;
  }

  void keepAwake(int awake) {
    power.wish(awake);
  }

  void turnedAway(NodeJob call) {
    if (supplies.suffice(call)) {
      power.turnedAway(serversFor(1, call.footprint));
    }
  }

  /** Starts what can start, wakes and sleeps servers, and meters the result. */
  void settle() {
    do {
      NodeJob call = calls.first();
      while (call != null && startCall(call)) {
        call = calls.first();
      }
      startBatchJobs();
      cores.rebalance();
    } while (!power.atRest() && adjustPower());
    meter.change(clock.now(), servers.watts(), servers.used());
    listener.loadChanged();
  }

  LoadReport report(int index, boolean accepting) {
    return sums.report(index, clock.now(), servers, cores.workClock(), accepting);
  }

  Usage usage(long messages) {
    return meter.usage(clock.now(), messages);
  }

  double watts() {
    return servers.watts();
  }

  private boolean adjustPower() {
    NodeJob call = calls.first();
    NodeJob job = batch.first();
    boolean callsWait = call != null && supplies.suffice(call);
    long batchWaiting = job != null && supplies.suffice(job) ? batch.demand() : 0;
    double serversShort =
        (callsWait ? serversFor(calls.size(), calls.demand()) : 0)
            + (double) cores.shortfall(batchWaiting) / site.serverCapacity();
    return power.adjust(serversShort, callsWait || batchWaiting > 0);
  }

  private double serversFor(int callCount, long demand) {
    return Math.max(
        (double) demand / site.serverCallCapacity(),
        (double) callCount / site.limits().callsPerServer());
  }

  private boolean startCall(NodeJob call) {
    if (!supplies.suffice(call) || !servers.holdForCall(call)) {
      return false;
    }
    begin(call);
    clock.after(call.remaining, call);
    listener.started(call);
    return true;
  }

  private void startBatchJobs() {
    for (NodeJob job = nextBatchJob(); job != null; job = nextBatchJob()) {
      job.startMark = cores.workClock();
      begin(job);
      cores.start(job);
      if (backfill != null) {
        backfill.started(job);
      }
      listener.started(job);
    }
  }

  private @Nullable NodeJob nextBatchJob() {
    NodeJob head = batch.first();
    if (head == null || fits(head)) {
      return head;
    }
    // Only cores are reserved for the head, so nothing may pass one that waits for memory.
    return backfill != null && supplies.suffice(head)
        ? backfill.next(head, cores.workClock(), this::fits)
        : null;
  }

  private boolean fits(NodeJob job) {
    return cores.fits(job, calls.first()) && supplies.suffice(job);
  }

  private void begin(NodeJob resident) {
    leaveQueue(resident);
    supplies.take(resident);
    sums.started(resident);
    resident.phase = NodeJob.Phase.RUNNING;
    resident.since = clock.now();
  }

  private void leaveQueue(NodeJob resident) {
    (resident.call ? calls : batch).remove(resident);
    if (backfill != null && !resident.call) {
      backfill.leftQueue(resident);
    }
    if (resident.announced) {
      resident.progress = resident.progress.afterQueueing(clock.now() - resident.since);
    }
  }

  private void stop(NodeJob resident) {
    long ran = clock.now() - resident.since;
    long work = resident.call ? ran : Math.round(cores.workClock() - resident.startMark);
    double charge = site.tariff().charge(resident.ticket.cores(), ran);
    resident.progress = resident.progress.afterRunning(resident.since, work, charge);
    supplies.giveBack(resident);
    if (resident.call) {
      servers.releaseCall(resident);
      return;
    }
    cores.stop(resident);
    if (backfill != null) {
      backfill.stopped(resident);
    }
  }
}
