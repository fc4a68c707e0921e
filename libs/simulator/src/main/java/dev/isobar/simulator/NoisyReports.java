package dev.isobar.simulator;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.scenario.Fault;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Makes stored reports late while the network is noisy. Noise is on every path, so to send them
 * would take a link for each pair of sites. Instead, when a report reaches a reader is drawn as it
 * is read: each loss costs the time until a link would repeat it, and later reports wait behind it.
 */
final class NoisyReports {
  /** A time during which the noise stays the same. */
  private static final class Spell {
    final Fault.Noise noise;
    long end = Time.NEVER;

    Spell(Fault.Noise noise) {
      this.noise = noise;
    }
  }

  private record Sent(long at, LoadReport before, Spell spell, long seed) {}

  private final Federation federation;
  private final Clock clock;
  private final long repeatAfter;
  private final long maxLateness;
  private final Int2ObjectOpenHashMap<ArrayDeque<Sent>> bySite = new Int2ObjectOpenHashMap<>();
  private @Nullable Spell spell;
  private long seed;

  NoisyReports(Federation federation, Clock clock, Recovery recovery, long seed) {
    this.federation = federation;
    this.clock = clock;
    this.repeatAfter = recovery.resendAfter() * Recovery.TICK;
    this.maxLateness = recovery.lostAfter() * Recovery.TICK;
    this.seed = seed;
  }

  /** The noise from now on, or null for none. */
  void change(Fault.@Nullable Noise noise) {
    if (spell != null) {
      spell.end = clock.now();
    }
    spell = noise == null ? null : new Spell(noise);
  }

  /** A site publishes the report that follows this one. */
  void published(LoadReport before) {
    if (spell != null) {
      seed = HashCommon.murmurHash3(seed + 1);
      ArrayDeque<Sent> recent = bySite.computeIfAbsent(before.site(), site -> new ArrayDeque<>());
      forgetOld(recent);
      recent.addLast(new Sent(clock.now(), before, spell, seed));
    }
  }

  boolean holdsNone() {
    return bySite.isEmpty();
  }

  /** The last report that noise has let through to the reader, or null if it holds none back. */
  @Nullable LoadReport lastThrough(int reader, int site) {
    ArrayDeque<Sent> recent = bySite.get(site);
    if (recent == null) {
      return null;
    }
    forgetOld(recent);
    if (recent.isEmpty()) {
      bySite.remove(site);
    }
    long sentBy = clock.now() - federation.network().delay(site, reader);
    for (Sent sent : recent) {
      if (sent.at() <= sentBy && sent.at() + lateness(sent, reader) > sentBy) {
        return sent.before();
      }
    }
    return null;
  }

  private long lateness(Sent sent, int reader) {
    Fault.Noise noise = sent.spell().noise;
    long draw = HashCommon.murmurHash3(sent.seed() + reader);
    for (long late = 0; late < maxLateness; late += repeatAfter) {
      if (late > 0 && sent.at() + late >= sent.spell().end) {
        return late;
      }
      if (fraction(draw) >= noise.loss()) {
        return late + (long) (noise.delay() * fraction(HashCommon.murmurHash3(draw)));
      }
      draw = HashCommon.murmurHash3(draw + 1);
    }
    return maxLateness;
  }

  private void forgetOld(ArrayDeque<Sent> recent) {
    while (!recent.isEmpty() && recent.getFirst().at() + maxLateness < clock.now()) {
      recent.removeFirst();
    }
  }

  private static double fraction(long bits) {
    return (bits >>> 11) * 0x1.0p-53;
  }
}
