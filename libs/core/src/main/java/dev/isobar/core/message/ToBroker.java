package dev.isobar.core.message;

import dev.isobar.core.model.JobState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages from nodes and balancers to the broker. */
public sealed interface ToBroker extends Message {
  /** A node has queued or started a job. */
  record Progressed(FencingToken stamp, JobState state, long at, Progress progress)
      implements ToBroker {}

  record Ended(
      FencingToken stamp, JobState state, long at, Progress progress, @Nullable String reason)
      implements ToBroker {}

  /** Something that the job's owner should know, though its state has not changed. */
  record Remark(FencingToken stamp, String text) implements ToBroker {}

  /** The sender gives a job back, because no site takes it or because its own is draining. */
  record Returned(Ticket ticket, boolean drained) implements ToBroker {}

  /** A balancer's policy has placed these jobs, and waits to hear of their end. */
  record Watching(List<FencingToken> stamps) implements ToBroker {}

  /** The sender is alive and holds these jobs. The only message that is never sent again. */
  record Heartbeat(Reading reading, List<FencingToken> holds) implements ToBroker {}

  /**
   * The sender is being stopped on purpose. It says so twice: first that it wants no new work, and
   * then, with its last reading, that the sign-off is {@code complete}.
   */
  record SignOff(Reading reading, boolean complete) implements ToBroker {}
}
