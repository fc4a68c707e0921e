package dev.isobar.core.message;

import dev.isobar.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * A job's place in its workflow, as the broker has worked it out.
 *
 * @param since when the workflow's first job arrived
 * @param pathBefore the longest chain of the workflow's jobs before this one, at the highest speed
 * @param path the same, with this job
 * @param rank its upward rank, from estimates at speed 1
 * @param readyAt when it had arrived and the jobs that it is after had completed; until then,
 *     {@link Time#UNSET}
 * @param lastAwaited the last of those jobs to end, if this one had to wait for it
 * @param endsWorkflow whether it was the last of the workflow's jobs to end
 */
public record Precedence(
    String workflow,
    long since,
    long pathBefore,
    long path,
    long rank,
    long readyAt,
    @Nullable String lastAwaited,
    boolean endsWorkflow) {

  public boolean ready() {
    return readyAt != Time.UNSET;
  }

  /** With {@link Time#UNSET} for a job that is cancelled because of the one that it awaited. */
  public Precedence afterWaiting(long until, @Nullable String awaited) {
    return new Precedence(workflow, since, pathBefore, path, rank, until, awaited, endsWorkflow);
  }

  public Precedence endingWorkflow() {
    return new Precedence(workflow, since, pathBefore, path, rank, readyAt, lastAwaited, true);
  }
}
