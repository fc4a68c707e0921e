package dev.isobar.simulator.fault;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import dev.isobar.scenario.Fault;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Starts and ends a scenario's faults. Where faults overlap, the effect lasts until the last has
 * ended.
 */
public final class FaultInjector {
  private final Clock time;
  private final NetworkFaults networkFaults;
  private final FaultTarget target;
  private final int sites;
  private final int[] crashes;
  private final int[] drains;
  private int healsToCome;
  private boolean struck;

  public FaultInjector(Clock time, NetworkFaults networkFaults, FaultTarget target, int sites) {
    this.time = time;
    this.networkFaults = networkFaults;
    this.target = target;
    this.sites = sites;
    this.crashes = new int[2 * sites + 1];
    this.drains = new int[sites];
  }

  /** The services that these faults could crash. */
  public static Predicate<Address> mayCrash(List<Fault> faults) {
    Set<Address> named = new HashSet<>();
    for (Fault fault : faults) {
      if (fault.effect() instanceof Fault.Crash crash) {
        if (crash.services().isEmpty()) {
          return any -> true;
        }
        named.addAll(crash.services());
      }
    }
    return named::contains;
  }

  /** Their times count from now. */
  public void schedule(List<Fault> faults, long seed) {
    for (int index = 0; index < faults.size(); index++) {
      scheduleInjection(
          faults.get(index),
          time.now(),
          faults.get(index).at(),
          Seeds.stream(seed, "fault", index));
    }
  }

  /** Whether any fault has begun yet. */
  public boolean struck() {
    return struck;
  }

  /** Whether some fault is in force and will end. */
  public boolean healing() {
    return healsToCome > 0;
  }

  private void scheduleInjection(Fault fault, long zero, long from, UniformRandomProvider random) {
    long at = Time.plus(from, Math.round(-fault.every() * StrictMath.log1p(-random.nextDouble())));
    if (at <= fault.until()) {
      // Deferred, so that no message with no delay is on its way when the fault strikes.
      time.at(Time.plus(zero, at), () -> time.defer(() -> inject(fault, zero, random)));
    }
  }

  private void inject(Fault fault, long zero, UniformRandomProvider random) {
    struck = true;
    Runnable heal = apply(fault.effect(), random);
    if (fault.length() == Time.NEVER) {
      return;
    }
    healsToCome++;
    time.after(
        fault.length(),
        () -> {
          healsToCome--;
          heal.run();
          if (fault.every() > 0) {
            scheduleInjection(fault, zero, time.now() - zero, random);
          }
        });
  }

  private Runnable apply(Fault.Effect effect, UniformRandomProvider random) {
    if (effect instanceof Fault.Crash crash) {
      List<Address> crashed =
          crash.services().isEmpty() ? List.of(anyService(random)) : crash.services();
      crashed.forEach(this::crash);
      return () -> crashed.forEach(this::restart);
    }
    if (effect instanceof Fault.Partition partition) {
      int site = random.nextInt(sites);
      return onNetwork(
          networkFaults.partition(
              partition.side().isEmpty()
                  ? Set.of(Address.node(site), Address.balancer(site))
                  : Set.copyOf(partition.side())));
    }
    if (effect instanceof Fault.Drain drain) {
      drain(drain.site(), 1);
      return () -> drain(drain.site(), -1);
    }
    return onNetwork(networkFaults.disturb((Fault.Noise) effect));
  }

  private Runnable onNetwork(Runnable heal) {
    target.networkChanged();
    return () -> {
      heal.run();
      target.networkChanged();
    };
  }

  private Address anyService(UniformRandomProvider random) {
    int pick = random.nextInt(2 * sites + 1);
    return pick == 2 * sites
        ? Address.BROKER
        : pick % 2 == 0 ? Address.node(pick / 2) : Address.balancer(pick / 2);
  }

  private void crash(Address service) {
    if (crashes[service.index()]++ == 0) {
      target.crash(service);
    }
  }

  private void restart(Address service) {
    if (--crashes[service.index()] == 0) {
      target.restart(service);
    }
  }

  private void drain(int site, int change) {
    drains[site] += change;
    target.drain(site, drains[site] > 0);
  }
}
