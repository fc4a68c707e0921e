package dev.isobar.core.model;

/** Where a job is in its life. An end state never changes. */
public enum JobState {
  ACCEPTED,
  QUEUED,
  RUNNING,
  COMPLETED,
  CANCELLED,
  REJECTED,
  BLOCKED,
  DROPPED,
  FAILED;

  public boolean isEnd() {
    return this != ACCEPTED && this != QUEUED && this != RUNNING;
  }
}
