package dev.isobar.simulator.record;

import static java.util.stream.Collectors.joining;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.text.NumberFormats;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words of {@link JobStory} for a job's wait for the jobs that it is after. */
final class DependencyStory {
  private static final int MAX_NAMED = 5;

  private DependencyStory() {}

  /** What the job waits for at this step, or null if it waits for no job. */
  static @Nullable String awaited(JobStatus status) {
    Precedence place = status.progress().precedence();
    // Under replay every step has the job's final progress, so its time tells.
    if (place == null
        || status.state() != JobState.ACCEPTED
        || (place.ready()
            && (place.lastAwaited() == null || status.changedAt() >= place.readyAt()))) {
      return null;
    }
    Set<String> ids = status.job().options().after().keySet();
    return (ids.size() == 1 ? "job " : "jobs ")
        + ids.stream().limit(MAX_NAMED).map(id -> "'" + id + "'").collect(joining(", "))
        + (ids.size() > MAX_NAMED ? " and " + (ids.size() - MAX_NAMED) + " more" : "");
  }

  /** How its wait ended, or null unless it had to wait and is now free to run. */
  static @Nullable String release(JobStatus status) {
    Precedence place = status.progress().precedence();
    if (place == null || !place.ready() || place.lastAwaited() == null || awaited(status) != null) {
      return null;
    }
    return "is ready after "
        + NumberFormats.seconds(Time.toSeconds(status.outcome().dependencyWait()))
        + ": job '"
        + place.lastAwaited()
        + "' was the last to complete";
  }
}
