package dev.isobar.core.balancer;

import dev.isobar.core.model.Federation;
import dev.isobar.core.policy.PowerContext;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Timer;
import org.apache.commons.rng.UniformRandomProvider;

/** The context of a power policy, and the part of a placement policy's context that is the same. */
final class BalancerPowerContext implements PowerContext {
  private final Federation federation;
  private final Environment environment;
  private final NodeControls controls;
  private final PolicyGuard guard;
  private final UniformRandomProvider random;
  private final boolean controlsPower;
  private final int self;
  private boolean watchesLoad;
  private long timersSet;
  private long timersRung;

  BalancerPowerContext(
      Federation federation,
      Environment environment,
      NodeControls controls,
      PolicyGuard guard,
      UniformRandomProvider random,
      boolean controlsPower) {
    this.federation = federation;
    this.environment = environment;
    this.controls = controls;
    this.guard = guard;
    this.random = random;
    this.controlsPower = controlsPower;
    this.self = environment.self().site();
  }

  Environment environment() {
    return environment;
  }

  NodeControls controls() {
    return controls;
  }

  PolicyGuard guard() {
    return guard;
  }

  long pendingTimers() {
    return timersSet - timersRung;
  }

  long timersRung() {
    return timersRung;
  }

  boolean watchesLoad() {
    return watchesLoad;
  }

  @Override
  public int self() {
    return self;
  }

  @Override
  public Federation federation() {
    return federation;
  }

  @Override
  public long now() {
    return environment.now();
  }

  @Override
  public UniformRandomProvider random() {
    return random;
  }

  @Override
  public void after(long delay, Runnable action) {
    requireDelay(delay);
    timersSet++;
    environment.after(
        delay,
        new Timer() {
          @Override
          public void ring() {
            timersRung++;
            guard.run(action);
          }

          @Override
          public boolean obsolete() {
            return guard.closed();
          }
        });
  }

  @Override
  public void keepAwake(int servers) {
    if (controlsPower) {
      controls.keepAwake(servers);
    }
  }

  @Override
  public void consolidate() {
    if (controlsPower) {
      controls.consolidate();
    }
  }

  @Override
  public void watchOwnLoad() {
    watchesLoad = true;
    controls.reportLoad();
  }

  static void requireDelay(long delay) {
    if (delay < 0) {
      throw new IllegalArgumentException("a delay must not be negative: " + delay);
    }
  }
}
