package dev.isobar.core.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A service's jobs by their serial. Every step of every job looks here, and a general map costs two
 * more cache misses each time, so the entries carry their own key and chain.
 */
public final class SerialTable<T extends SerialTable.Entry> {
  /** What a service keeps of one job. It can be in one table at a time. */
  public abstract static class Entry {
    private final long serial;
    private @Nullable Entry chained;

    protected Entry(long serial) {
      this.serial = serial;
    }

    public final long serial() {
      return serial;
    }
  }

  private static final int LEAST_BUCKETS = 8;

  /** 2^64 over the golden ratio, which spreads serials evenly whatever their stride. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private @Nullable Entry[] buckets = new Entry[LEAST_BUCKETS];
  private int size;

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public @Nullable T get(long serial) {
    Entry entry = size == 0 ? null : buckets[bucketOf(serial)];
    while (entry != null && entry.serial != serial) {
      entry = entry.chained;
    }
    return entry == null ? null : own(entry);
  }

  /** The table must have no entry of that serial. */
  public void add(T entry) {
    if (++size > buckets.length / 4) {
      resize(2 * buckets.length);
    }
    chain(entry);
  }

  /** The entry must be in the table. */
  public void remove(T leaving) {
    Entry entry = leaving;
    int bucket = bucketOf(entry.serial);
    Entry before = null;
    for (Entry at = buckets[bucket]; at != null && at != entry; at = at.chained) {
      before = at;
    }
    if (before == null) {
      buckets[bucket] = entry.chained;
    } else {
      before.chained = entry.chained;
    }
    entry.chained = null;
    if (--size < buckets.length / 64) {
      resize(buckets.length / 2);
    }
  }

  /** A copy, in no particular order. */
  public List<T> entries() {
    List<T> all = new ArrayList<>(size);
    anyMatch(entry -> !all.add(entry));
    return all;
  }

  public boolean anyMatch(Predicate<T> wanted) {
    for (Entry first : buckets) {
      for (Entry entry = first; entry != null; entry = entry.chained) {
        if (wanted.test(own(entry))) {
          return true;
        }
      }
    }
    return false;
  }

  private void resize(int length) {
    List<T> all = entries();
    buckets = new Entry[length];
    all.forEach(this::chain);
  }

  private void chain(Entry entry) {
    int bucket = bucketOf(entry.serial);
    entry.chained = buckets[bucket];
    buckets[bucket] = entry;
  }

  private int bucketOf(long serial) {
    return (int) (((serial * SPREAD) >>> Integer.SIZE) * buckets.length >>> Integer.SIZE);
  }

  @SuppressWarnings("unchecked") // Only add puts entries in.
  private T own(Entry entry) {
    return (T) entry;
  }
}
