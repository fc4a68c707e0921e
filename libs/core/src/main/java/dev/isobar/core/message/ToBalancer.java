package dev.isobar.core.message;

import dev.isobar.core.model.JobState;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.policy.PolicyMessage;
import java.util.List;

/** Messages to a balancer. */
public sealed interface ToBalancer extends Message {
  record Dispatch(Ticket ticket) implements ToBalancer {}

  /**
   * Which sites take no new work, and which policies are in force. Each change of policies raises
   * the epoch.
   */
  record Roster(List<Integer> outOfService, PolicyPair policies, int epoch) implements ToBalancer {}

  record Refused(Ticket ticket) implements ToBalancer {}

  record Report(LoadReport report, boolean probed) implements ToBalancer {}

  /** Travels with a report: it includes this much more of the receiver's own placements. */
  record Counted(long demand, double work, long gpus) implements ToBalancer {}

  /** From its own node: a job has joined the queue or started. */
  record JobHere(Ticket ticket, boolean running, long since) implements ToBalancer {}

  record JobGone(long serial) implements ToBalancer {}

  /** From its own node: forget its jobs, because all of them are about to be listed. */
  record JobsReset() implements ToBalancer {}

  record PlacedJobEnded(Ticket ticket, JobState state) implements ToBalancer {}

  /** These placements are over: each job has ended, or is to be placed again. */
  record PlacementsOver(List<FencingToken> stamps) implements ToBalancer {}

  record MoveOutcome(long serial, int from, int to, boolean succeeded) implements ToBalancer {}

  /** Between policies. The epoch keeps a replaced policy's messages from its successor. */
  record PolicyMail(int epoch, PolicyMessage content) implements ToBalancer {}
}
