package dev.isobar.broker.ledger;

import dev.isobar.core.broker.JobStatus;
import org.jspecify.annotations.Nullable;

/**
 * A step that a job's owner would notice.
 *
 * @param before null for a job that has just been submitted
 */
public record Change(@Nullable JobStatus before, JobStatus after) {
  boolean noticeable() {
    return before == null
        || before.state() != after.state()
        || before.site() != after.site()
        || before.stamp().attempt() != after.stamp().attempt()
        || (after.reason() != null && !after.reason().equals(before.reason()));
  }

  /** Whether the job has just started for the first time, on whichever attempt. */
  public boolean firstStart() {
    return after.progress().started() && (before == null || !before.progress().started());
  }

  /** The site that it has left, or -1. */
  public int left() {
    return before == null || before.site() == after.site() ? -1 : before.site();
  }
}
