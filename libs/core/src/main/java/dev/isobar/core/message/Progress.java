package dev.isobar.core.message;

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
 * @param transfers null for a job that was handed no data and has moved none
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
    @Nullable Transfers transfers) {

  public static final Progress NONE =
      new Progress(0, 0, Time.UNSET, false, 0, 0, TaskState.NONE, null, null);

  public boolean started() {
    return startedAt != Time.UNSET;
  }

  public Progress afterQueueing(long time) {
    return new Progress(
        done, waited + time, startedAt, true, cost, migrations, task, note, transfers);
  }

  public Progress afterHolding(long time) {
    boolean held = foundNoRoom || waited + time > Ticket.DECISION_ALLOWANCE;
    return new Progress(
        done, waited + time, startedAt, held, cost, migrations, task, note, transfers);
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
        transfers);
  }

  public Progress afterMigrating() {
    return new Progress(
        done, waited, startedAt, foundNoRoom, cost, migrations + 1, task, note, transfers);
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
        transfers == null ? null : transfers.restarted());
  }

  public Progress withNote(@Nullable String why) {
    return Objects.equals(why, note)
        ? this
        : new Progress(
            done, waited, startedAt, foundNoRoom, cost, migrations, task, why, transfers);
  }

  public Progress with(TaskState state) {
    return new Progress(
        done, waited, startedAt, foundNoRoom, cost, migrations, state, note, transfers);
  }

  public Progress withTransfers(Transfers now) {
    return new Progress(done, waited, startedAt, foundNoRoom, cost, migrations, task, note, now);
  }

  public Transfers transfersOrNone() {
    return transfers == null ? Transfers.NONE : transfers;
  }
}
