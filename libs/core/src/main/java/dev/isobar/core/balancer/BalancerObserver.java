package dev.isobar.core.balancer;

/** Receives a balancer's policy failures and, on request, its decisions. */
public interface BalancerObserver {
  /** A policy threw. If this returns, the balancer places its held jobs nearby and carries on. */
  void policyFailed(PolicyFailure failure);

  default boolean wantsDecisions() {
    return false;
  }

  default void decided(Decision decision) {}
}
