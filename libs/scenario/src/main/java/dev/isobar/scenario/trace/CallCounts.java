package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Steps;
import dev.isobar.scenario.table.TimeColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts of calls per interval. Each interval's calls arrive at random moments within it. */
final class CallCounts implements TraceReader, TraceRows.Parser<CallCounts.Count> {
  private static final int MAX_CALLS_IN_A_ROW = 10_000_000;
  private static final Pattern NO_COUNT = Pattern.compile("(?i)n/?a");
  private static final String[] TIME_NAMES = {
    "arrival",
    "datetime",
    "date and time",
    "timestamp",
    "interval start",
    "start time",
    "date",
    "start",
    "time",
    "interval",
    "period"
  };
  private static final String[] COUNT_NAMES = {
    "count",
    "calls",
    "calls offered",
    "offered calls",
    "offered",
    "call count",
    "call volume",
    "volume"
  };

  record Count(long time, int calls, @Nullable String origin) {}

  private record Arrival(long time, @Nullable String origin) {}

  private final TraceRows rows;
  private final TimeColumn times;
  private final NumberParser numbers;
  private final int calls;
  private final int origin;
  private final List<Count> counts = new ArrayList<>();
  private final long interval;
  private final List<Arrival> arrivals = new ArrayList<>();
  private int nextCount;
  private int nextArrival;
  private long from = Long.MIN_VALUE;
  private long to = Time.NEVER;

  CallCounts(TraceRows rows) {
    this.rows = rows;
    TraceFile file = rows.file;
    Header header = rows.table.header();
    boolean bare = header.size() == 0 && file.columns().isEmpty();
    int time = bare ? 0 : find(file, header, Field.ARRIVAL, TIME_NAMES);
    calls = bare ? 1 : find(file, header, Field.COUNT, COUNT_NAMES);
    origin = file.find(header, Field.ORIGIN);
    List<List<String>> first = rows.table.firstRows(1);
    int timeOfDay =
        file.columns().containsKey(Field.TIME_OF_DAY)
            ? file.find(header, Field.TIME_OF_DAY)
            : first.isEmpty() ? -1 : TimeColumn.findTimeOfDay(header, first.get(0), time);
    FileNotation notation = rows.notation(time, timeOfDay, file.unit(Field.ARRIVAL), calls);
    times = new TimeColumn(notation, time, timeOfDay, "the time", file.unit(Field.ARRIVAL));
    numbers = new NumberParser(notation);
    for (Count count = rows.next(this); count != null; count = rows.next(this)) {
      counts.add(count);
    }
    counts.sort(Comparator.comparingLong(Count::time));
    interval = counts.isEmpty() ? 0 : file.interval() > 0 ? file.interval() : usualStep();
    if (!counts.isEmpty()) {
      rows.assume(
          "each row's calls arrive at random in the "
              + TimeText.format(interval)
              + " after its time");
      checkSteps();
    }
  }

  static boolean isHeader(TraceFile file, Header header) {
    return find(file, header, Field.ARRIVAL, TIME_NAMES) >= 0
        && find(file, header, Field.COUNT, COUNT_NAMES) >= 0;
  }

  private static int find(TraceFile file, Header header, Field field, String... usualNames) {
    return file.columns().containsKey(field) ? file.find(header, field) : header.find(usualNames);
  }

  @Override
  public boolean forgives() {
    return false;
  }

  @Override
  public @Nullable Count parse(Row row) {
    rows.requireFits(row);
    InvalidField.require(
        !times.isEndOfDay(row), "the time", "is 24:00, but must be the start of its interval");
    long start = times.readInterval(row, row.text(origin));
    InvalidField.require(start >= 0, "the time", "must not be negative");
    if (row.isEmpty(calls)
        || (row.startsWithLetter(calls) && NO_COUNT.matcher(row.text(calls)).matches())) {
      rows.skip("no count");
      return null;
    }
    double count = numbers.number(row, calls, "count") * rows.file.unit(Field.COUNT);
    InvalidField.requireBetween("count", count, 0, MAX_CALLS_IN_A_ROW);
    InvalidField.require(count == Math.rint(count), "count", "must be a whole number");
    return new Count(start, (int) count, row.isEmpty(origin) ? null : row.text(origin));
  }

  private long usualStep() {
    long step =
        Steps.commonest(
            IntStream.range(1, counts.size())
                .mapToLong(row -> counts.get(row).time() - counts.get(row - 1).time())
                .toArray(),
            0);
    if (step == 0) {
      throw rows.table.place(0).error("its rows have only one time; set interval to their length");
    }
    return step;
  }

  private void checkSteps() {
    LongSummaryStatistics gaps = new LongSummaryStatistics();
    Set<String> originsAtOneTime = new HashSet<>();
    long last = counts.get(0).time();
    for (Count count : counts) {
      long step = count.time() - last;
      if (step > 0 && step < interval) {
        throw rows.table
            .place(0)
            .error(
                "two rows are only "
                    + TimeText.format(step)
                    + " apart, but an interval is "
                    + TimeText.format(interval)
                    + "; set interval");
      }
      if (step > interval) {
        gaps.accept(step - interval);
      }
      if (step > 0) {
        originsAtOneTime.clear();
      }
      if (!originsAtOneTime.add(String.valueOf(count.origin()))) {
        rows.warn("some rows have the same time, and their calls were added up");
      }
      last = count.time();
    }
    if (gaps.getCount() > 0) {
      rows.warn(
          String.format(
              Locale.ROOT,
              "it has gaps, which get no calls: %d, of %s in all, the longest %s",
              gaps.getCount(),
              roughly(gaps.getSum()),
              roughly(gaps.getMax())));
    }
  }

  private static String roughly(long time) {
    return TimeText.format(
        time < 10 * Time.HOUR ? time : Math.round((double) time / Time.HOUR) * Time.HOUR);
  }

  @Override
  public void narrow(long newFrom, long newTo) {
    from = newFrom;
    to = newTo;
  }

  @Override
  public @Nullable Entry next() {
    while (nextArrival == arrivals.size()) {
      if (nextCount == counts.size()) {
        return null;
      }
      drawInterval();
    }
    Arrival arrival = arrivals.get(nextArrival++);
    return Entry.of(0, arrival.time(), null, arrival.origin(), rows.draft());
  }

  private void drawInterval() {
    arrivals.clear();
    nextArrival = 0;
    long start = counts.get(nextCount).time();
    for (; nextCount < counts.size() && counts.get(nextCount).time() == start; nextCount++) {
      Count count = counts.get(nextCount);
      if (start + interval <= from || start >= to) {
        rows.skip(TraceRows.OUTSIDE);
        continue;
      }
      for (int call = 0; call < count.calls(); call++) {
        arrivals.add(new Arrival(start + rows.random().nextLong(interval), count.origin()));
      }
    }
    arrivals.sort(Comparator.comparingLong(Arrival::time));
  }

  @Override
  public TimeColumn arrivals() {
    return times;
  }

  @Override
  public List<String> columns() {
    return List.of(rows.source("count", calls));
  }

  @Override
  public long ending(long latest) {
    return counts.isEmpty() ? latest : counts.get(counts.size() - 1).time() + interval - 1;
  }

  @Override
  public long beginning(long earliest) {
    return counts.isEmpty() ? earliest : counts.get(0).time();
  }

  @Override
  public double progress(double ofFile) {
    return (double) nextCount / Math.max(1, counts.size());
  }
}
