package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.runtime.SerialTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The broker's record of one job, and the only class that changes it. A step that {@link JobPhase}
 * does not list throws {@link IllegalStateException} and changes nothing.
 */
public final class JobRecord extends SerialTable.Entry {
  static final int NO_SITE = -1;

  private final Job job;
  private final int home;
  private JobPhase phase = JobPhase.NEW;
  private JobState state = JobState.ACCEPTED;
  private Holder holder = Holder.BROKER;
  private FencingToken token;
  private int site = NO_SITE;
  private Progress progress = Progress.NONE;
  private long changedAt;
  private @Nullable String reason;

  // The ledger does not keep these five.
  private int takenBackAtMove;
  private int balancer = NO_SITE;
  private long claimedAtTick;
  private boolean unclaimedSinceRestart;
  private boolean insisted;

  JobRecord(long serial, Job job, int home, long now) {
    super(serial);
    this.job = job;
    this.home = home;
    this.token = new FencingToken(serial, 1, 0);
    this.changedAt = now;
  }

  JobRecord(JobStatus status) {
    this(status.stamp().serial(), status.job(), status.home(), status.changedAt());
    phase = JobPhase.of(status.state(), status.holder());
    state = status.state();
    holder = status.holder();
    token = status.stamp();
    site = status.site();
    progress = status.progress();
    reason = status.reason();
  }

  /** An immutable copy. */
  public JobStatus status() {
    return new JobStatus(job, home, token, state, holder, site, progress, changedAt, reason);
  }

  void enterBacklog() {
    step(JobState.ACCEPTED, Holder.BACKLOG);
  }

  void enterWaiting() {
    step(JobState.ACCEPTED, Holder.WORKFLOW);
  }

  void place(Precedence precedence) {
    amend(progress.withPrecedence(precedence));
  }

  void handInputs(List<Input> inputs) {
    amend(progress.withTransfers(Transfers.of(inputs)));
  }

  void open() {
    step(JobState.ACCEPTED, Holder.BROKER);
  }

  /** Returns the ticket to send to that balancer. */
  Ticket handTo(int balancerSite) {
    step(JobState.ACCEPTED, Holder.BALANCER);
    balancer = balancerSite;
    token = token.handedOver();
    return new Ticket(token, job, home, progress, List.of(), Ticket.NO_WATCHER, insisted);
  }

  /** A node has queued or started the job. */
  void progressedAt(int nodeSite, ToBroker.Progressed report) {
    step(report.state(), Holder.NODE);
    token = report.stamp();
    site = nodeSite;
    reason = null;
    // A node that has restarted may be sent a ticket again, and know nothing of the first start.
    progress = report.progress().keepingStartOf(progress);
    if (progress.task().snapshot() != null) {
      // The node has the snapshot now, and it is too large to store again with every change.
      progress = progress.with(TaskState.NONE);
    }
    if (state == JobState.QUEUED) {
      progress = progress.transferring() ? progress : progress.afterQueueing(0);
    } else if (!progress.started()) {
      progress = progress.afterRunning(report.at(), 0, 0);
    }
  }

  /** A balancer or a node has given the job back. Once refused, it may not be refused again. */
  void returned(Ticket ticket) {
    // What was said of its transfer no longer holds.
    reason = progress.transferring() ? null : reason;
    takeBack(ticket.stamp(), ticket.progress().keepingStartOf(progress));
    insisted |= !ticket.refusedBy().isEmpty();
  }

  /** Begins a new attempt, without the work done so far. */
  void restart(String why) {
    takeBack(token.nextAttempt(), progress.restarted());
    reason = why;
  }

  void startOnCloud(int place, long start) {
    step(JobState.RUNNING, Holder.CLOUD);
    // A new attempt, because a site may start the job before it hears that it must not.
    token = token.nextAttempt();
    site = place;
    progress = progress.afterQueueing(0).afterRunning(start, 0, 0);
  }

  /** Like {@link #startOnCloud}, for a job whose inputs must get there first. */
  void sendToCloud(int place) {
    step(JobState.QUEUED, Holder.CLOUD);
    token = token.nextAttempt();
    site = place;
    progress = progress.afterQueueing(0).withTransfers(progress.transfersOrNone().begun());
  }

  /** Its inputs have reached the cloud, where it starts now. */
  void arrivedOnCloud(long now, double megabytes) {
    step(JobState.RUNNING, Holder.CLOUD);
    reason = null;
    Progress waited = progress.afterTransferring(now - changedAt);
    progress =
        waited
            .withTransfers(waited.transfersOrNone().arrivedAt(site, megabytes))
            .afterRunning(now, 0, 0);
  }

  /**
   * An ended job keeps its last holder, unless that was a line at the broker, which it has left.
   */
  void end(JobState endState, @Nullable String why) {
    if (!endState.isEnd()) {
      throw refusal("end as " + endState);
    }
    boolean reachedNoPlace = phase == JobPhase.TO_CLOUD;
    step(endState, holder == Holder.BACKLOG || holder == Holder.WORKFLOW ? Holder.BROKER : holder);
    site = reachedNoPlace ? NO_SITE : site;
    reason = why;
  }

  /** Takes the figures of a holder's last report. The job then ends or overflows. */
  void releasedAt(int nodeSite, ToBroker.Ended report) {
    amend(report.progress().keepingStartOf(progress));
    token = report.stamp();
    site = nodeSite;
  }

  void addWait(long time) {
    amend(progress.afterHolding(time));
  }

  void addTransferTime(long time) {
    amend(progress.afterTransferring(time));
  }

  void foundNoRoom() {
    amend(progress.afterQueueing(0));
  }

  /** Only for a job that has started. */
  void addCost(double cost) {
    amend(progress.afterRunning(changedAt, 0, cost));
  }

  /** A call's work is its length. */
  void ranUntil(long end) {
    if (progress.started()) {
      amend(progress.afterRunning(changedAt, end - progress.startedAt(), 0));
    }
  }

  void remark(String text) {
    requireNotEnded();
    reason = text;
  }

  void claimed(long tick) {
    claimedAtTick = tick;
    unclaimedSinceRestart = false;
  }

  void nodeRestarted() {
    unclaimedSinceRestart = true;
  }

  void dateChange(long at) {
    changedAt = at;
  }

  private void takeBack(FencingToken newToken, Progress newProgress) {
    step(JobState.ACCEPTED, Holder.BROKER);
    token = newToken;
    takenBackAtMove = newToken.move();
    site = NO_SITE;
    progress = newProgress;
  }

  private void step(JobState nextState, Holder nextHolder) {
    JobPhase next = JobPhase.of(nextState, nextHolder);
    if (!phase.leadsTo(next)) {
      throw refusal("become " + next);
    }
    phase = next;
    state = nextState;
    holder = nextHolder;
  }

  private void amend(Progress newProgress) {
    requireNotEnded();
    progress = newProgress;
  }

  private void requireNotEnded() {
    if (phase == JobPhase.ENDED) {
      throw refusal("change");
    }
  }

  private IllegalStateException refusal(String step) {
    return new IllegalStateException("job " + job.id() + " is " + phase + " and cannot " + step);
  }

  Job job() {
    return job;
  }

  /** Whether some job that it is after has not completed. */
  boolean awaitsOthers() {
    return progress.awaitsOthers();
  }

  boolean isCall() {
    return job.kind() == JobKind.VOIP;
  }

  int home() {
    return home;
  }

  JobPhase phase() {
    return phase;
  }

  JobState state() {
    return state;
  }

  Holder holder() {
    return holder;
  }

  /** False once its node has restarted without it, though its state stays until it is recovered. */
  boolean runs() {
    return state == JobState.RUNNING && !(holder == Holder.NODE && unclaimedSinceRestart);
  }

  /** Whether a balancer or a node holds it. */
  boolean handedOut() {
    return holder == Holder.NODE || holder == Holder.BALANCER;
  }

  /** Whether the broker has taken it back since a balancer held it under this stamp. */
  boolean takenBackSince(FencingToken stamp) {
    return token.attempt() > stamp.attempt() || takenBackAtMove > stamp.move();
  }

  FencingToken token() {
    return token;
  }

  int site() {
    return site;
  }

  Progress progress() {
    return progress;
  }

  /** Up to when a running job has been charged. A renewal is a change, but charges nothing. */
  long chargedUntil() {
    return job.openEnded() ? progress.startedAt() : changedAt;
  }

  long changedAt() {
    return changedAt;
  }

  /** Only for an open-ended call that runs. */
  long leaseStart() {
    return JobStatus.leaseStart(progress, changedAt);
  }

  long leaseEnd() {
    return leaseStart() + job.options().lease();
  }

  @Nullable String reason() {
    return reason;
  }

  /** The site of the balancer that it was last handed to, or {@link #NO_SITE} after a restart. */
  int balancer() {
    return balancer;
  }

  /** When a holder last said that it has the job. */
  long claimedAtTick() {
    return claimedAtTick;
  }
}
