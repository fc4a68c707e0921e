package dev.isobar.core.policy;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a policy may know of a job. Its true duration is not part of that. A view does not change: a
 * job that is refused or moved gets a new one, which is not equal to the old. Use {@link #serial}
 * to recognise a job.
 */
public interface JobView {
  /** A job refused more often than this goes back to the broker. */
  int MAX_REFUSALS = 3;

  /** The broker's number for the job: unique, and rising in order of arrival. */
  long serial();

  String id();

  JobKind kind();

  long arrival();

  /** In millionths of a core. */
  long cores();

  /** Its origin, or the site that it was dealt to. */
  int home();

  /** The estimated time that a batch job still needs at speed 1, as of its last start or move. */
  long estimate();

  /** How much longer a call may queue. */
  long patience();

  @Nullable String group();

  JobOptions options();

  /** The sites that have refused it since the broker handed it out; none, once a site has it. */
  List<Integer> refusedBy();

  /** How often it has moved between sites, or between the servers of one. */
  int migrations();

  /**
   * What must reach a site before the job starts there: its {@code data} and what the jobs before
   * it handed over or, if it had run before its last move, its memory. See also {@link
   * SiteJob#inputs}.
   */
  default List<Input> inputs() {
    return List.of();
  }

  /** The name of its workflow, stated or not, or null if it is of none. */
  default @Nullable String workflow() {
    return null;
  }

  /**
   * Its upward rank: the longest chain of mean run times and mean transfer times from its start to
   * the end of the jobs that were submitted with it. Like an estimate it is given as work at speed
   * 1, so divide it by the federation's {@code meanSpeed()} for a time. For a job of no workflow it
   * is its estimate.
   */
  default long rank() {
    return estimate();
  }

  /**
   * Since when it has been free to run: its arrival, or the end of the last job that it awaited.
   */
  default long readyAt() {
    return arrival();
  }

  default boolean call() {
    return kind() == JobKind.VOIP;
  }

  /** {@link #estimate} times cores, in seconds of a speed-1 core; 0 for a call. */
  default double work() {
    return Time.toSeconds(estimate()) * Cores.toCores(cores());
  }
}
