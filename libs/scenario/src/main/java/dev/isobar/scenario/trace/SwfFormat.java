package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import dev.isobar.scenario.table.TimeColumn;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Standard Workload Format. Its header's counts are often wrong, and are not used. */
final class SwfFormat implements TraceFormat {
  private static final int NUMBER = 0;
  private static final int SUBMIT = 1;
  private static final int WAIT = 2;
  private static final int RUN_TIME = 3;
  private static final int ALLOCATED = 4;
  private static final int REQUESTED = 7;
  private static final int REQUESTED_TIME = 8;
  private static final int MEMORY = 9;
  private static final int STATUS = 10;
  private static final int PARTITION = 15;
  private static final int PRECEDING_JOB = 16;
  private static final int FIELDS = 18;

  @Override
  public String name() {
    return "swf";
  }

  @Override
  public String description() {
    return "the 18 numbers a line of the Standard Workload Format";
  }

  @Override
  public boolean isData(List<String> cells, Separator separator) {
    // A spreadsheet may have saved it with commas, but other logs of numbers are wider.
    return cells.size() >= FIELDS
        && (separator == Separator.BLANKS || cells.stream().skip(FIELDS).allMatch(String::isEmpty))
        && cells.subList(0, STATUS).stream().allMatch(NumberParser::isNumber);
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    return Jobs::new;
  }

  @Override
  public OriginKind origins() {
    return OriginKind.PARTITION_NUMBER;
  }

  /** A partition's name is used only if it is a single word. */
  @Override
  public Preamble preamble(Path file) {
    Pattern start = Pattern.compile("; ?UnixStartTime: (\\d{1,10})");
    Pattern partition =
        Pattern.compile("; ?Partition: (\\d+) ([A-Za-z][\\w.-]{0,99}|\\d+[A-Za-z.][\\w.-]{0,99})");
    Pattern zoneName = Pattern.compile("; ?TimeZone(String)?: (\\S+)");
    ZoneId zone = null;
    long epoch = Time.UNSET;
    Map<String, String> partitions = new HashMap<>();
    Set<String> taken = new HashSet<>();
    try (Cursor cursor = Table.whole(file, Separator.BLANKS).open()) {
      for (Row row = cursor.next(); row != null && row.isComment(); row = cursor.next()) {
        String line = String.join(" ", row.cells());
        Matcher started = start.matcher(line);
        Matcher named = partition.matcher(line);
        Matcher zoned = zoneName.matcher(line);
        if (zoned.matches() && (zone == null || zoned.group(1) != null)) {
          zone = zone(zoned.group(2), zone);
        } else if (started.matches()) {
          epoch = Long.parseLong(started.group(1)) * Time.SECOND;
        } else if (named.matches() && taken.add(named.group(2).toLowerCase(Locale.ROOT))) {
          partitions.put(named.group(1), named.group(2));
        }
      }
    }
    return new Preamble(epoch, zone, partitions);
  }

  /** A zone by its name, or by its seconds ahead of UTC as older logs give it. */
  private static @Nullable ZoneId zone(String text, @Nullable ZoneId otherwise) {
    try {
      return text.matches("[-+]?\\d{1,5}")
          ? ZoneOffset.ofTotalSeconds(Integer.parseInt(text))
          : ZoneId.of(text);
    } catch (DateTimeException unknown) {
      return otherwise;
    }
  }

  private static final class Jobs implements TraceReader, TraceRows.Parser<Entry> {
    private final TraceRows rows;
    private final NumberParser numbers;
    private final TimeColumn arrivals;
    private long regranted;
    private boolean statesMemory;
    private boolean statesDependencies;

    Jobs(TraceRows rows) {
      this.rows = rows;
      FileNotation notation = rows.notation(SUBMIT, -1, 1, WAIT, RUN_TIME, REQUESTED_TIME);
      numbers = new NumberParser(notation);
      arrivals = new TimeColumn(notation, SUBMIT, "submit time");
    }

    @Override
    public TimeColumn arrivals() {
      return arrivals;
    }

    @Override
    public List<String> columns() {
      return List.of(
          rows.source("duration", RUN_TIME),
          rows.source("cores", REQUESTED) + " or else " + (ALLOCATED + 1),
          rows.source("estimate", REQUESTED_TIME));
    }

    @Override
    public @Nullable Entry next() {
      Entry entry = rows.next(this);
      if (entry == null && regranted > 0) {
        rows.assume(
            "jobs hold the cores that they requested; the log gave another number to " + regranted);
      }
      if (entry == null && statesMemory) {
        rows.assume("the memory that its jobs requested is not used");
      }
      if (entry == null && statesDependencies) {
        rows.assume("its preceding jobs are not used, so no job waits for another");
      }
      return entry;
    }

    /** Whether a cell is neither -1 nor 0. */
    private static boolean isStated(Row row, int column) {
      return !row.isEmpty(column) && row.initial(column) > '0';
    }

    @Override
    public @Nullable Entry parse(Row row) {
      InvalidField.require(row.width() > REQUESTED_TIME, "the row", "has too few of the 18 fields");

      // Besides its own row, a job that was swapped out has one for each part, with these statuses.
      double status = row.initial(STATUS) < '2' ? 0 : numbers.orNaN(row, STATUS);
      if (status >= 2 && status <= 4) {
        rows.skip("part of a pre-empted job");
        return null;
      }
      if (row.initial(SUBMIT) == '-') {
        rows.skip("no submit time");
        return null;
      }
      long time = arrivals.read(row);
      double requested = numbers.number(row, REQUESTED, "requested processors");
      double allocated = numbers.number(row, ALLOCATED, "allocated processors");
      Job.Builder job =
          LoggedJobs.draft(
              rows,
              numbers.number(row, RUN_TIME, "run time"),
              requested > 0 ? requested : allocated,
              numbers.number(row, REQUESTED_TIME, "requested time"));
      if (job == null) {
        return null;
      }
      regranted += requested > 0 && allocated > 0 && requested != allocated ? 1 : 0;
      statesMemory |= isStated(row, MEMORY);
      statesDependencies |= isStated(row, PRECEDING_JOB);
      String partition = Character.isDigit(row.initial(PARTITION)) ? row.text(PARTITION) : null;
      double wait = numbers.orNaN(row, WAIT);
      return Entry.of(row.line(), time, row.text(NUMBER), partition, job)
          .withRecordedWait(
              wait >= 0 && wait < Time.toSeconds(Time.LIMIT) ? Time.ofSeconds(wait) : Time.UNSET);
    }
  }
}
