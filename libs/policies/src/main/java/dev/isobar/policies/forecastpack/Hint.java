package dev.isobar.policies.forecastpack;

import dev.isobar.core.policy.PolicyMessage;
import java.util.List;

/** What one balancer tells another. None needs an answer, and a lost one is soon repeated. */
public sealed interface Hint extends PolicyMessage {
  /** The sender's calls need this many of the receiver's servers awake for a while. */
  record KeepAwake(int servers) implements Hint {}

  /** The sender holds batch jobs of this many cores, and says so once a period. */
  record Holding(double cores, long oldestSince, long period) implements Hint {}

  /** The sender could start this many millionths of a core of the receiver's queue. */
  record HasRoom(long room) implements Hint {}

  /** The sender's site needs these cores for urgent work that cannot run elsewhere. */
  record Reserved(List<Double> coresByHourOfDay) implements Hint {}

  /** A call has come to the sender for which no awake server had room. */
  record TurnedAway() implements Hint {}

  /** A job has come to the sender that could not wait for a server to wake. */
  record StandBy() implements Hint {}
}
