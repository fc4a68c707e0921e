package dev.isobar.core.broker;

import dev.isobar.core.model.JobState;

/** A job's state and holder taken together, and the table of the legal steps between them. */
enum JobPhase {
  /** Being submitted. The journal never sees this phase. */
  NEW,
  IN_BACKLOG,
  /** For other jobs of its workflow, and then for room in the window. */
  WAITING,
  AT_BROKER,
  AT_BALANCER,
  QUEUED,
  RUNNING,
  /** It has overflowed, and its inputs are on their way to the cloud. */
  TO_CLOUD,
  ON_CLOUD,
  ENDED;

  /** By ordinal, a bit for each phase that may follow. */
  private static final int[] SUCCESSORS = new int[values().length];

  static {
    NEW.allow(IN_BACKLOG, WAITING, AT_BROKER, ENDED);
    IN_BACKLOG.allow(AT_BROKER, ENDED);
    WAITING.allow(AT_BROKER, ENDED);
    AT_BROKER.allow(AT_BALANCER, TO_CLOUD, ON_CLOUD, ENDED);
    AT_BALANCER.allow(AT_BROKER, QUEUED, RUNNING, TO_CLOUD, ON_CLOUD, ENDED);
    // A job that migrates is queued or running again, on another node.
    QUEUED.allow(AT_BROKER, QUEUED, RUNNING, TO_CLOUD, ON_CLOUD, ENDED);
    RUNNING.allow(AT_BROKER, QUEUED, RUNNING, ENDED);
    // Back to the broker only when its cloud is removed.
    ON_CLOUD.allow(AT_BROKER, ENDED);
    TO_CLOUD.allow(AT_BROKER, ON_CLOUD, ENDED);
  }

  static JobPhase of(JobState state, Holder holder) {
    if (state.isEnd()) {
      return ENDED;
    }
    return switch (holder) {
      case BACKLOG -> IN_BACKLOG;
      case WORKFLOW -> WAITING;
      case BROKER -> AT_BROKER;
      case BALANCER -> AT_BALANCER;
      case NODE -> state == JobState.RUNNING ? RUNNING : QUEUED;
      case CLOUD -> state == JobState.RUNNING ? ON_CLOUD : TO_CLOUD;
    };
  }

  boolean leadsTo(JobPhase next) {
    return (SUCCESSORS[ordinal()] & (1 << next.ordinal())) != 0;
  }

  private void allow(JobPhase... successors) {
    for (JobPhase next : successors) {
      SUCCESSORS[ordinal()] |= 1 << next.ordinal();
    }
  }
}
