package dev.isobar.core.policy;

import java.util.List;

/** Makes a placement policy. List an implementation in {@code META-INF/services}. */
public interface PolicyProvider<P extends Record> extends Provider<P> {
  /** What a policy is for. */
  enum Purpose {
    /** To measure others against. */
    BASELINE,
    /** Short waits, by choosing each job's site as it arrives. */
    PLACEMENT,
    /** Short waits, by moving jobs between sites. */
    REBALANCING,
    /** Less energy, carbon or cost. */
    SAVING,
    /** Keeping jobs that talk to each other together. */
    COMMUNICATION,
    OTHER
  }

  Policy create(PolicyContext context, P parameters);

  /** The group under which {@code isobar policies} lists it. */
  default Purpose purpose() {
    return Purpose.OTHER;
  }

  /** Whether the policy calls {@link PowerContext#keepAwake} itself. */
  default boolean managesPower() {
    return false;
  }

  /** The kinds of message that it sends. Live services decode no others. */
  default List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of();
  }
}
