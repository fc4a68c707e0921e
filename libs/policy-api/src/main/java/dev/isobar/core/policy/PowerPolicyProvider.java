package dev.isobar.core.policy;

/** Makes a power policy. List an implementation in {@code META-INF/services}. */
public interface PowerPolicyProvider<P extends Record> extends Provider<P> {
  PowerPolicy create(PowerContext context, P parameters);
}
