package dev.isobar.core.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A service's jobs by their serial. Every step of every job looks here, so the entries carry their
 * own key and chain, which saves the cache misses of a general map. With fastutil's map in its
 * place, a run of a million jobs on 900 sites takes about 10% longer.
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

  private static final int MIN_BUCKETS = 8;
  private static final int BUCKETS_PER_ENTRY = 4;

  /** Walking a table visits every bucket, so one that a burst has left this empty shrinks. */
  private static final int MAX_BUCKETS_PER_ENTRY = 64;

  /** 2^64 over the golden ratio, which spreads numbers evenly whatever their stride. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private @Nullable Entry[] buckets = new Entry[MIN_BUCKETS];
  private int mask = MIN_BUCKETS - 1;
  private int size;

  /** Where a search starts, or each would pass the whole emptied front of a long queue. */
  private int lastMatch;

  /** The last one added stays out of the buckets: it is wanted next, and often leaves at once. */
  private @Nullable T newest;

  private long newestSerial;

  /** Jobs mostly come in order, so this spares most searches for one that is not here. */
  private long highestSerial;

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public @Nullable T get(long serial) {
    if (serial == newestSerial) {
      return newest;
    }
    Entry entry = serial > highestSerial ? null : buckets[bucketOf(serial)];
    while (entry != null && entry.serial != serial) {
      entry = entry.chained;
    }
    return entry == null ? null : cast(entry);
  }

  /** The table must have no entry of that serial. */
  public void add(T entry) {
    if (newest != null) {
      chain(newest, newestSerial);
    }
    newest = entry;
    newestSerial = entry.serial();
    highestSerial = Math.max(highestSerial, newestSerial);
    if (size++ * BUCKETS_PER_ENTRY > mask) {
      resize(2 * buckets.length);
    }
  }

  /** The entry must be in the table. */
  public void remove(T entry) {
    if (entry == newest) {
      newest = null;
    } else {
      unchain(entry);
    }
    if (--size + MIN_BUCKETS < mask / MAX_BUCKETS_PER_ENTRY) {
      resize(buckets.length / 2);
    }
  }

  /** A copy, in no particular order. */
  public List<T> entries() {
    return map(entry -> entry);
  }

  /** What the function makes of each entry, in no particular order. */
  public <R> List<R> map(Function<T, R> function) {
    List<R> all = new ArrayList<>(size);
    for (Entry first : buckets) {
      for (Entry entry = first; entry != null; entry = entry.chained) {
        all.add(function.apply(cast(entry)));
      }
    }
    if (newest != null) {
      all.add(function.apply(newest));
    }
    return all;
  }

  /** Stops at the first. */
  public boolean anyMatch(Predicate<T> wanted) {
    if (newest != null && wanted.test(newest)) {
      return true;
    }
    for (int step = 0; step < buckets.length; step++) {
      int bucket = (lastMatch + step) & mask;
      for (Entry entry = buckets[bucket]; entry != null; entry = entry.chained) {
        if (wanted.test(cast(entry))) {
          lastMatch = bucket;
          return true;
        }
      }
    }
    return false;
  }

  private void resize(int length) {
    @Nullable Entry[] old = buckets;
    buckets = new Entry[length];
    mask = length - 1;
    for (Entry entry : old) {
      while (entry != null) {
        Entry next = entry.chained;
        entry.chained = null;
        chain(entry, entry.serial);
        entry = next;
      }
    }
  }

  /** Seldom touches the entry, which may have left the cache. */
  private void chain(Entry entry, long serial) {
    int bucket = bucketOf(serial);
    if (buckets[bucket] != null) {
      entry.chained = buckets[bucket];
    }
    buckets[bucket] = entry;
  }

  private void unchain(Entry entry) {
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
  }

  /** Close serials get adjacent buckets. Each pass round the table starts at another offset. */
  private int bucketOf(long serial) {
    long lapStart = ((serial & ~mask) * SPREAD) >>> Integer.SIZE;
    return (int) (lapStart + serial) & mask;
  }

  @SuppressWarnings("unchecked") // Only add puts entries in.
  private T cast(Entry entry) {
    return (T) entry;
  }
}
