package dev.isobar.policies.selection;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a balancer remembers of the sites that it has dealt with. Values that have expired are
 * dropped in time, or all balancers together would come to keep one for each pair of sites.
 */
public final class RecentBySite<V> {
  private final Predicate<V> expired;
  private final Int2ObjectOpenHashMap<V> values = new Int2ObjectOpenHashMap<>(2);
  private int leftByLastCleaning;

  /** An expired value must mean the same to its user as none. */
  public RecentBySite(Predicate<V> expired) {
    this.expired = expired;
  }

  public @Nullable V get(int site) {
    return values.get(site);
  }

  public V getOrMake(int site, Supplier<V> make) {
    V value = get(site);
    if (value == null) {
      value = make.get();
      put(site, value);
    }
    return value;
  }

  /** Amortised O(1), since it cleans only after the values have grown by half. */
  public void put(int site, V value) {
    if (values.size() > leftByLastCleaning * 3 / 2) {
      values.values().removeIf(expired);
      // Or the next cleanings would each walk a table that a burst has left large.
      values.trim();
      leftByLastCleaning = values.size();
    }
    values.put(site, value);
  }
}
