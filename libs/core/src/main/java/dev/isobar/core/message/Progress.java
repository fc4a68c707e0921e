package dev.isobar.core.message;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job's work, waiting and cost so far. It travels with the job.
 *
 * @param done the work that it has done, in microseconds at speed 1
 * @param waited how long it has queued, which counts against a call's patience
 * @param startedAt when it first ran, or {@link Time#UNSET}
 * @param foundNoRoom whether a site that took it could not start it at once
 * @param note live, why a policy last sent it where it did, or a balancer or the broker held it for
 *     longer than a decision may take
 * @param prerequisites null for a job that is of no workflow and has moved no data
 */
public record Progress(
    long done,
    long waited,
    long startedAt,
    boolean foundNoRoom,
    double cost,
    int migrations,
    TaskState task,
    @Nullable String note,
    @Nullable Prerequisites prerequisites) {

  public static final Progress NONE =
      new Progress(0, 0, Time.UNSET, false, 0, 0, TaskState.NONE, null, null);

  public boolean started() {
    return startedAt != Time.UNSET;
  }

  public Progress afterQueueing(long time) {
    return new Progress(
        done, waited + time, startedAt, true, cost, migrations, task, note, prerequisites);
  }

  public Progress afterHolding(long time) {
    boolean held = foundNoRoom || waited + time > Ticket.DECISION_ALLOWANCE;
    if (time == 0 && held == foundNoRoom) {
      return this;
    }
    return new Progress(
        done, waited + time, startedAt, held, cost, migrations, task, note, prerequisites);
  }

  public Progress afterRunning(long since, long work, double charge) {
    return new Progress(
        done + work,
        waited,
        started() ? startedAt : since,
        foundNoRoom,
        cost + charge,
        migrations,
        task,
        note,
        prerequisites);
  }

  /** The same, with the first start that {@code earlier} knows of, if that came before. */
  public Progress keepingStartOf(Progress earlier) {
    return !earlier.started() || (started() && startedAt <= earlier.startedAt)
        ? this
        : new Progress(
            done,
            waited,
            earlier.startedAt,
            foundNoRoom,
            cost,
            migrations,
            task,
            note,
            prerequisites);
  }

  public Progress afterMigrating() {
    return new Progress(
        done, waited, startedAt, foundNoRoom, cost, migrations + 1, task, note, prerequisites);
  }

  /** For a new attempt: the work is lost, the history is not. */
  public Progress restarted() {
    return new Progress(
        0,
        waited,
        startedAt,
        foundNoRoom,
        cost,
        migrations,
        TaskState.NONE,
        note,
        prerequisites == null ? null : prerequisites.restarted());
  }

  public Progress withNote(@Nullable String why) {
    return Objects.equals(why, note)
        ? this
        : new Progress(
            done, waited, startedAt, foundNoRoom, cost, migrations, task, why, prerequisites);
  }

  public Progress with(TaskState state) {
    return new Progress(
        done, waited, startedAt, foundNoRoom, cost, migrations, state, note, prerequisites);
  }

  /** Null for a job of no workflow. */
  public @Nullable Precedence precedence() {
    return prerequisites == null ? null : prerequisites.precedence();
  }

  /** Whether some job that it is after has not completed. */
  public boolean awaitsOthers() {
    Precedence precedence = precedence();
    return precedence != null && !precedence.ready();
  }

  /**
   * Since when it has been free to run: its arrival, or the end of the last job that it awaited.
   */
  public long readyAt(Job job) {
    Precedence precedence = precedence();
    return precedence == null ? job.arrival() : Math.max(job.arrival(), precedence.readyAt());
  }

  public Progress withPrecedence(Precedence now) {
    return with(new Prerequisites(now, transfers()));
  }

  /** Null for a job that was handed no data and has moved none. */
  public @Nullable Transfers transfers() {
    return prerequisites == null ? null : prerequisites.transfers();
  }

  public Progress withTransfers(Transfers now) {
    return with(new Prerequisites(precedence(), now));
  }

  private Progress with(Prerequisites now) {
    return new Progress(done, waited, startedAt, foundNoRoom, cost, migrations, task, note, now);
  }

  /** Whether it is waiting for its inputs or its memory to arrive. */
  public boolean transferring() {
    return prerequisites != null && transfersOrNone().underWay();
  }

  public Progress afterTransferring(long time) {
    return withTransfers(transfersOrNone().waited(time, started()));
  }

  public Transfers transfersOrNone() {
    return Objects.requireNonNullElse(transfers(), Transfers.NONE);
  }
}
