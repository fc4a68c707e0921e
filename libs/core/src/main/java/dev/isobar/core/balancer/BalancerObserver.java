package dev.isobar.core.balancer;

/** Receives a balancer's policy failures and, on request, its decisions. */
public interface BalancerObserver {
  /** A policy threw. If this returns, the balancer places its held jobs nearby and carries on. */
  void policyFailed(PolicyFailure failure);

  /** A call into this policy begins. */
  default void entering(String policy) {}

  /** That call has returned or thrown. */
  default void left() {}

  /** A policy holds a call, which is blocked unless it is placed within this time. */
  default void holdsCall(long limit) {}

  default boolean wantsDecisions() {
    return false;
  }

  /** Whether a policy's notes travel with its jobs, and so reach their histories. */
  default boolean wantsNotes() {
    return false;
  }

  default void decided(Decision decision) {}
}
