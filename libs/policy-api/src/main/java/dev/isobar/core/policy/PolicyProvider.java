package dev.isobar.core.policy;

import java.util.List;

/** Makes a placement policy. List an implementation in {@code META-INF/services}. */
public interface PolicyProvider<P extends Record> extends Provider<P> {
  Policy create(PolicyContext context, P parameters);

  /** Whether the policy calls {@link PowerContext#keepAwake} itself. */
  default boolean managesPower() {
    return false;
  }

  /** The kinds of message that it sends. Live services decode no others. */
  default List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of();
  }
}
