package dev.isobar.simulator.fault;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Seeds;
import dev.isobar.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The partitions and noise in force on a network. Live services ask it from several threads. */
public final class NetworkFaults {
  private final long seed;
  private final List<Set<Address>> partitions = new ArrayList<>();
  private final List<Fault.Noise> noises = new ArrayList<>();

  public NetworkFaults(long seed) {
    this.seed = seed;
  }

  /**
   * Calls {@code extraDelay} once for each copy of a frame that gets through, if any does.
   *
   * @param frameKey with the seed, it fixes the frame's luck, so other traffic does not change that
   */
  public synchronized void copies(long frameKey, LongConsumer extraDelay) {
    if (noises.isEmpty()) {
      extraDelay.accept(0);
      return;
    }
    UniformRandomProvider random = Seeds.stream(seed, "network", frameKey);
    int copies = 1;
    long jitter = 0;
    for (Fault.Noise noise : noises) {
      copies *=
          random.nextDouble() < noise.loss()
              ? 0
              : random.nextDouble() < noise.duplication() ? 2 : 1;
      jitter += noise.delay();
    }
    for (int copy = 0; copy < copies; copy++) {
      extraDelay.accept(jitter == 0 ? 0 : random.nextLong(jitter + 1));
    }
  }

  public synchronized boolean separates(Address a, Address b) {
    for (Set<Address> side : partitions) {
      if (side.contains(a) != side.contains(b)) {
        return true;
      }
    }
    return false;
  }

  /** The delay and the loss of all noise together, or null if there is none. */
  public synchronized Fault.@Nullable Noise noise() {
    return noises.stream()
        .reduce(
            (a, b) ->
                new Fault.Noise(a.delay() + b.delay(), 1 - (1 - a.loss()) * (1 - b.loss()), 0))
        .orElse(null);
  }

  /** One side of each partition. */
  public synchronized List<Set<Address>> partitions() {
    return List.copyOf(partitions);
  }

  /** Returns the action that ends the partition. */
  Runnable partition(Set<Address> side) {
    return impose(partitions, side);
  }

  /** Returns the action that ends the noise. */
  public Runnable disturb(Fault.Noise noise) {
    return impose(noises, noise);
  }

  private synchronized <T> Runnable impose(List<T> inForce, T fault) {
    inForce.add(fault);
    return () -> {
      synchronized (this) {
        inForce.remove(fault);
      }
    };
  }
}
