package dev.isobar.core.model;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;

/** Independent random streams from one seed, so that one user of chance never disturbs another. */
public final class Seeds {
  private Seeds() {}

  /** The stream for one purpose, such as {@code ("workload", 0)} or {@code ("policy", site)}. */
  public static UniformRandomProvider stream(long seed, String purpose, long index) {
    long mixed = new SplitMix64(seed).nextLong();
    mixed = new SplitMix64(mixed ^ purpose.hashCode()).nextLong();
    SplitMix64 source = new SplitMix64(new SplitMix64(mixed ^ index).nextLong());
    return new XoRoShiRo128PlusPlus(source.nextLong(), source.nextLong());
  }
}
