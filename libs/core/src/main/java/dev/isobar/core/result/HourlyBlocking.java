package dev.isobar.core.result;

import dev.isobar.core.model.Time;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Calls offered and blocked, by origin and by the hour of model time in which they arrived. */
public final class HourlyBlocking {
  /** One origin's calls in one hour. */
  public record Hour(int origin, long hour, long offered, long blocked) {
    Hour of(int other) {
      return new Hour(other, hour, offered, blocked);
    }
  }

  private final int sites;
  private final Long2ObjectOpenHashMap<long[]> offeredAndBlocked = new Long2ObjectOpenHashMap<>();

  HourlyBlocking(int sites) {
    this.sites = sites;
  }

  void add(Hour more) {
    long[] counts =
        offeredAndBlocked.computeIfAbsent(more.hour() * sites + more.origin(), key -> new long[2]);
    counts[0] += more.offered();
    counts[1] += more.blocked();
  }

  /** By hour, then by origin. */
  public List<Hour> hours() {
    List<Hour> hours = new ArrayList<>();
    for (long key : offeredAndBlocked.keySet().longStream().sorted().toArray()) {
      long[] counts = offeredAndBlocked.get(key);
      hours.add(new Hour((int) (key % sites), key / sites, counts[0], counts[1]));
    }
    return hours;
  }

  /** Bounds the memory of a broker that runs for ever: of old hours only the two worst are kept. */
  public void thinOutBefore(long time) {
    Set<Long> worst = new HashSet<>();
    worst(hours()).ifPresent(hour -> worst.add(hour.hour()));
    worst(overAllOrigins()).ifPresent(hour -> worst.add(hour.hour()));
    offeredAndBlocked
        .keySet()
        .removeIf((long key) -> key / sites < time / Time.HOUR && !worst.contains(key / sites));
  }

  double worstOriginHour() {
    return worst(hours()).map(HourlyBlocking::share).orElse(0.0);
  }

  double worstHour() {
    return worst(overAllOrigins()).map(HourlyBlocking::share).orElse(0.0);
  }

  private List<Hour> overAllOrigins() {
    HourlyBlocking federation = new HourlyBlocking(1);
    hours().forEach(hour -> federation.add(hour.of(0)));
    return federation.hours();
  }

  private static Optional<Hour> worst(List<Hour> hours) {
    return hours.stream().max(Comparator.comparingDouble(HourlyBlocking::share));
  }

  private static double share(Hour hour) {
    return Tally.ratio((double) hour.blocked(), hour.offered());
  }
}
