package dev.isobar.core.model;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that must complete before a job, in order of id, with the megabytes that each hands
 * over. It is immutable, and two arrays rather than a tree because every task of a workflow has
 * one.
 */
public final class After extends AbstractMap<String, Double> {
  public static final After NONE = new After(new String[0], new double[0]);

  private static final int MAX_ENTRIES = 1_000_000;

  private final String[] ids;
  private final double[] megabytes;

  private After(String[] ids, double[] megabytes) {
    this.ids = ids;
    this.megabytes = megabytes;
  }

  /** Throws {@link InvalidField} for a bad id or size. */
  public static After of(Map<String, Double> megabytesById) {
    if (megabytesById instanceof After after) {
      return after;
    }
    InvalidField.require(
        megabytesById.size() <= MAX_ENTRIES, "after", "has over a million entries");
    String[] ids = megabytesById.keySet().toArray(new String[0]);
    Arrays.sort(ids);
    double[] megabytes = new double[ids.length];
    for (int index = 0; index < ids.length; index++) {
      Job.requireText("after", ids[index]);
      megabytes[index] = megabytesById.getOrDefault(ids[index], 0.0);
      InvalidField.requireBetween("after", megabytes[index], 0, Input.MAX_MEGABYTES);
    }
    return ids.length == 0 ? NONE : new After(ids, megabytes);
  }

  /** The same sizes from other jobs. {@code idAt} gives the new id for each position. */
  public After renamed(IntFunction<String> idAt) {
    String[] renamed = new String[ids.length];
    boolean sorted = true;
    for (int index = 0; index < ids.length; index++) {
      renamed[index] = idAt.apply(index);
      sorted &= index == 0 || renamed[index - 1].compareTo(renamed[index]) < 0;
    }
    if (sorted) {
      return ids.length == 0 ? NONE : new After(renamed, megabytes);
    }
    Map<String, Double> byId = new HashMap<>();
    for (int index = 0; index < ids.length; index++) {
      byId.merge(renamed[index], megabytes[index], Double::sum);
    }
    return of(byId);
  }

  boolean handsOverData() {
    return megabytes.length > 0 && Arrays.stream(megabytes).anyMatch(size -> size > 0);
  }

  public String id(int index) {
    return ids[index];
  }

  public double megabytes(int index) {
    return megabytes[index];
  }

  @Override
  public int size() {
    return ids.length;
  }

  @Override
  public boolean containsKey(@Nullable Object id) {
    return get(id) != null;
  }

  @Override
  public @Nullable Double get(@Nullable Object id) {
    int index = id instanceof String text ? Arrays.binarySearch(ids, text) : -1;
    return index < 0 ? null : megabytes[index];
  }

  @Override
  public Set<Entry<String, Double>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return ids.length;
      }

      @Override
      public Iterator<Entry<String, Double>> iterator() {
        return IntStream.range(0, ids.length)
            .mapToObj(index -> Map.entry(ids[index], megabytes[index]))
            .iterator();
      }
    };
  }
}
