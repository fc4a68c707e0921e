package dev.isobar.core.broker;

/** Who has a job, as far as the broker knows. The names are part of the stored format. */
public enum Holder {
  /** It waits in the backlog, and has never been handed out. */
  BACKLOG,
  /** It waits at the broker for the jobs that it is after, and then for room in the window. */
  WORKFLOW,
  BROKER,
  BALANCER,
  NODE,
  CLOUD
}
