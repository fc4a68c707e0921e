package dev.isobar.scenario.series;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.table.Steps;
import dev.isobar.scenario.yaml.Place;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A series' values at even steps, of 5 minutes to an hour. Each row holds until the next, and rows
 * within one step are averaged.
 *
 * @param start of the first step, in microseconds since 1970
 * @param rowStep the commonest time between the file's rows
 * @param missing the time for which the file has no value of its own
 */
public record TimeGrid(long start, long step, List<Double> values, long rowStep, long missing) {
  private static final long MIN_STEP = 5 * Time.MINUTE;
  private static final long MAX_MISSING = Time.DAY;
  private static final int MAX_STEPS = 2_000_000;

  /**
   * @param firstRow the earliest time in the file, which may have no value
   * @param ends whether the times end their intervals
   */
  static TimeGrid of(
      NavigableMap<Long, Double> rows, long firstRow, boolean ends, Place place, ZoneId zone) {
    long[] times = rows.keySet().stream().mapToLong(Long::longValue).toArray();
    long[] gaps =
        IntStream.range(1, times.length).mapToLong(row -> times[row] - times[row - 1]).toArray();
    long usual = Steps.commonest(gaps, Time.HOUR);
    long first = times[0] - firstRow <= MAX_MISSING ? firstRow : times[0];
    long exact =
        LongStream.concat(LongStream.of(gaps), LongStream.of(times[0] - first))
            .reduce(Time.HOUR, TimeGrid::gcd);
    long step = Math.max(MIN_STEP, exact);
    long start = exact < MIN_STEP ? first - Math.floorMod(first, step) : first;
    long end =
        times[times.length - 1]
            + (gaps.length > 0 ? lengthBefore(gaps, gaps.length - 1, usual) : usual);
    if ((end - start) / step > MAX_STEPS) {
      throw place.error("it spans over 2 million steps of " + TimeText.format(step));
    }
    long missing = times[0] - first;
    for (int row = 0; row < gaps.length; row++) {
      long length = lengthBefore(gaps, row, usual);
      // Days and months differ a little in length.
      long lacking = gaps[row] > length + length / 4 ? gaps[row] - length : 0;
      if (lacking > MAX_MISSING) {
        throw place.error(
            "it has no value for the "
                + lacking / Time.HOUR
                + " hours before "
                + DateText.format(times[row + 1], zone));
      }
      missing += lacking;
    }
    List<Double> values = new ArrayList<>();
    for (long at = start; at < end; at += step) {
      Collection<Double> within = rows.subMap(at, at + step).values();
      double before = requireNonNullElse(rows.floorEntry(at), rows.firstEntry()).getValue();
      values.add(
          exact >= MIN_STEP || within.isEmpty()
              ? before
              : within.stream().mapToDouble(Double::doubleValue).average().orElseThrow());
    }
    return new TimeGrid(ends ? start - usual : start, step, values, usual, missing);
  }

  /**
   * The length of the row before a gap. A file may change its step, as markets have gone from hours
   * to quarters.
   */
  private static long lengthBefore(long[] gaps, int row, long usual) {
    long gap = gaps[row];
    boolean ownStep =
        (row > 0 && gaps[row - 1] == gap) || (row + 1 < gaps.length && gaps[row + 1] == gap);
    return ownStep && gap <= Time.HOUR ? gap : usual;
  }

  private static long gcd(long one, long other) {
    return other == 0 ? one : gcd(other, one % other);
  }

  public long length() {
    return values.size() * step;
  }

  public long end() {
    return start + length();
  }
}
