package dev.isobar.core.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.SerialTable;
import dev.isobar.core.transfer.Downloads;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that a node holds, from arrival to departure. Reports each step to the broker and the
 * balancers.
 */
final class NodeJobs implements Scheduler.Listener {
  private final Site site;
  private final Environment environment;
  private final Address ownBalancer;
  private final LoadReporter reporter;
  private final Scheduler scheduler;
  private final Tasks tasks;
  private final Downloads downloads;
  private final SerialTable<NodeJob> jobs = new SerialTable<>();
  private final Consumer<NodeJob> complete = this::complete;
  private boolean reportJobs;
  private Map<Integer, Long> resultDelays = Map.of();

  NodeJobs(
      Site site,
      Span measure,
      Environment environment,
      @Nullable TaskRunner runner,
      LoadReporter reporter,
      Downloads downloads) {
    this.downloads = downloads;
    this.site = site;
    this.environment = environment;
    this.ownBalancer = Address.balancer(environment.self().site());
    this.reporter = reporter;
    this.scheduler = new Scheduler(site, measure, environment, this);
    this.tasks = new Tasks(runner, environment, this::finish);
  }

  Tasks tasks() {
    return tasks;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  @Nullable NodeJob find(long serial) {
    return jobs.get(serial);
  }

  /** In the order in which they reached the federation. */
  List<NodeJob> all() {
    List<NodeJob> all = jobs.entries();
    all.sort(Comparator.comparingLong(NodeJob::serial));
    return all;
  }

  List<FencingToken> stamps() {
    return jobs.map(job -> job.ticket.stamp());
  }

  void apply(ToNode.Controls controls) {
    resultDelays = controls.resultDelays();
    if (controls.reportJobs() != reportJobs) {
      reportJobs = controls.reportJobs();
      listJobs();
    }
  }

  /** Sends the whole list of jobs to the site's balancer, if its policy watches them. */
  void listJobs() {
    if (reportJobs) {
      environment.send(ownBalancer, new ToBalancer.JobsReset());
      all().stream()
          .filter(job -> job.phase == NodeJob.Phase.QUEUED || job.phase == NodeJob.Phase.RUNNING)
          .forEach(this::showToBalancer);
    }
  }

  /** Runs or queues a job; a call with no room and no patience is blocked. */
  void admit(Ticket ticket, boolean first) {
    NodeJob job = register(ticket);
    if (job == null) {
      return;
    }
    scheduler.add(job, first);
    if (job.phase != NodeJob.Phase.QUEUED) {
      return;
    }
    job.foundNoRoom = true;
    if (job.call && ticket.patience() == 0) {
      block(job);
      return;
    }
    announce(job, JobState.QUEUED);
    if (job.call) {
      // Deferred, because a call that finds room at the last instant has not waited too long.
      environment.after(
          ticket.patience(), new PhaseTimer(job, call -> environment.defer(() -> block(call))));
    }
  }

  /**
   * Like {@link #admit}, once the job's data has arrived. The job itself took {@code travelled}.
   */
  void admitAfterFetching(Ticket ticket, long travelled) {
    NodeJob job = register(ticket);
    if (job == null) {
      return;
    }
    scheduler.expect(job);
    job.progress = job.progress.withTransfers(job.progress.transfersOrNone().begun());
    downloads.start(
        job.serial(),
        ticket.job(),
        ticket.home(),
        job.progress.transfersOrNone(),
        ownBalancer.site(),
        travelled,
        megabytes -> fetched(job, megabytes),
        text -> environment.send(Address.BROKER, new ToBroker.Remark(ticket.stamp(), text)));
    environment.send(
        Address.BROKER,
        new ToBroker.Progressed(ticket.stamp(), JobState.QUEUED, environment.now(), job.progress));
  }

  /** The job gets a new token, or the broker would take its next report for a repeat. */
  private void fetched(NodeJob job, double megabytes) {
    remove(job, 0, removed -> {});
    Progress progress =
        job.progress.withTransfers(
            job.progress.transfersOrNone().arrivedAt(ownBalancer.site(), megabytes));
    admit(job.ticket.handedOver(progress), false);
  }

  /** Runs a job if awake servers have room for it now. Returns false to refuse it. */
  boolean admitIfRoom(Ticket ticket) {
    NodeJob job = register(ticket);
    if (job == null || scheduler.addIfRoom(job)) {
      return true;
    }
    forget(job);
    return false;
  }

  /** Frees a job's cores now. After {@code delay}, drops the job and calls {@code then}. */
  void remove(NodeJob job, long delay, Consumer<NodeJob> then) {
    scheduler.remove(job, forgetting(delay, then));
  }

  /** Drops every job that is queued or waits for data, and calls {@code then} for each. */
  void removeQueued(Consumer<NodeJob> then) {
    List<NodeJob> queued = all();
    queued.removeIf(
        job -> job.phase != NodeJob.Phase.QUEUED && job.phase != NodeJob.Phase.FETCHING);
    scheduler.removeAll(queued, forgetting(0, then));
  }

  void dropCalls(String reason) {
    for (NodeJob job : all()) {
      if (job.call && job.phase == NodeJob.Phase.RUNNING) {
        remove(job, 0, call -> end(call, JobState.DROPPED, reason));
      }
    }
  }

  void hangUp(long serial) {
    NodeJob call = jobs.get(serial);
    if (call != null) {
      remove(call, 0, ended -> tellWatcher(ended, JobState.COMPLETED));
    }
  }

  /** Cancels a job, unless its ticket here is newer than the stamp. */
  void stop(FencingToken stamp) {
    NodeJob job = jobs.get(stamp.serial());
    if (job != null && !job.ticket.stamp().after(stamp)) {
      remove(job, 0, stopped -> tellWatcher(stopped, JobState.CANCELLED));
    }
  }

  @Override
  public void started(NodeJob job) {
    announce(job, JobState.RUNNING);
    if (job.runsCode) {
      tasks.start(job);
    }
  }

  @Override
  public void finished(NodeJob job) {
    if (resultDelays.isEmpty()) {
      // Nearly every job ends here, so this path allocates no actions.
      scheduler.remove(job, complete);
    } else {
      finish(job, JobState.COMPLETED, null);
    }
  }

  @Override
  public void removed(NodeJob job) {
    if (job.progress.transferring()) {
      downloads.cancel(job.serial());
      Progress waited = job.progress.afterTransferring(environment.now() - job.since);
      job.progress = waited.withTransfers(waited.transfersOrNone().stopped());
      return;
    }
    if (job.runsCode) {
      tasks.stop(job);
    }
    if (reportJobs) {
      environment.send(ownBalancer, new ToBalancer.JobGone(job.serial()));
    }
  }

  @Override
  public void loadChanged() {
    reporter.loadChanged();
  }

  private void complete(NodeJob job) {
    forget(job);
    end(job, JobState.COMPLETED, null);
  }

  private void finish(NodeJob job, JobState state, @Nullable String reason) {
    long delay = resultDelays.getOrDefault(job.ticket.home(), 0L);
    remove(job, delay, done -> end(done, state, reason));
  }

  /** Returns null if the node already has this ticket or a newer one. */
  private @Nullable NodeJob register(Ticket ticket) {
    NodeJob older = jobs.get(ticket.serial());
    if (older != null) {
      if (!ticket.stamp().after(older.ticket.stamp())) {
        return null;
      }
      stop(ticket.stamp());
    }
    NodeJob job = new NodeJob(ticket, site, environment.now(), tasks.runsCodeOf(ticket));
    jobs.add(job);
    return job;
  }

  private void block(NodeJob call) {
    if (call.phase == NodeJob.Phase.QUEUED) {
      scheduler.block(
          call, forgetting(0, job -> end(job, JobState.BLOCKED, "it found no room in time")));
    }
  }

  /** An action that, after {@code delay}, drops a job and calls {@code then}. */
  private Consumer<NodeJob> forgetting(long delay, Consumer<NodeJob> then) {
    Consumer<NodeJob> now =
        job -> {
          forget(job);
          then.accept(job);
        };
    return delay == 0 ? now : job -> environment.after(delay, new PhaseTimer(job, now));
  }

  private void forget(NodeJob job) {
    job.phase = NodeJob.Phase.GONE;
    jobs.remove(job);
  }

  private void end(NodeJob job, JobState state, @Nullable String reason) {
    environment.send(
        Address.BROKER,
        new ToBroker.Ended(job.ticket.stamp(), state, environment.now(), job.progress, reason));
    tellWatcher(job, state);
  }

  private void tellWatcher(NodeJob job, JobState state) {
    Ticket ticket = job.ticket;
    if (ticket.watcher() != Ticket.NO_WATCHER) {
      environment.send(
          Address.balancer(ticket.watcher()), new ToBalancer.PlacedJobEnded(ticket, state));
    }
  }

  private void announce(NodeJob job, JobState state) {
    environment.send(
        Address.BROKER,
        new ToBroker.Progressed(job.ticket.stamp(), state, environment.now(), job.progress));
    if (reportJobs) {
      showToBalancer(job);
    }
  }

  private void showToBalancer(NodeJob job) {
    boolean running = job.phase == NodeJob.Phase.RUNNING;
    environment.send(ownBalancer, new ToBalancer.JobHere(job.ticket, running, job.since));
  }
}
