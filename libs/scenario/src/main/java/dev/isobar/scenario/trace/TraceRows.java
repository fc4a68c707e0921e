package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Notation;
import dev.isobar.scenario.table.NotationScan;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import dev.isobar.scenario.workload.JobTemplate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One pass over a trace's rows, which counts each of them and gives a bad one its line. */
final class TraceRows implements AutoCloseable {
  static final String OUTSIDE = "outside from and to";

  /** Above this share of unreadable rows, a log is being misread rather than damaged. */
  private static final double MAX_UNREADABLE = 0.05;

  final TraceFile file;
  final Table table;
  private final AtomicReference<@Nullable FileNotation> notation;
  private final JobTemplate template;
  private final UniformRandomProvider random;
  private final WorkloadNotes.Builder notes;
  final Cursor cursor;
  private final int headerWidth;
  private final Set<String> warned = new HashSet<>();
  private long rows;
  private long unreadable;
  private @Nullable InvalidField firstFault;
  private long firstFaultLine;

  TraceRows(
      TraceFile file,
      Table table,
      AtomicReference<@Nullable FileNotation> notation,
      JobTemplate template,
      UniformRandomProvider random,
      WorkloadNotes.Builder notes) {
    this.file = file;
    this.table = table;
    this.template = template;
    this.random = random;
    this.notes = notes;
    this.notation = notation;
    headerWidth = table.header().size();
    cursor = table.open();
    if (table.titleLines() > 0 && table.sample().isEmpty()) {
      assume("what stands above line " + (table.firstLine() - 1) + " is a title");
    } else if (table.titleLines() > 0) {
      warn("what stands above line " + table.firstLine() + " was not understood, and was ignored");
    }
  }

  /** Reads a row. It may {@link #skip} it and return null, or throw {@link InvalidField}. */
  interface Parser<T> {
    @Nullable T parse(Row row);

    /** Whether a bad row is counted and passed over, as in a log that a machine cut short. */
    default boolean forgives() {
      return true;
    }
  }

  <T> @Nullable T next(Parser<T> parser) {
    for (Row row = cursor.next(); row != null; row = cursor.next()) {
      boolean comment = row.isComment();
      if (comment && (table.separator() == Separator.BLANKS || row.width() == 1)) {
        continue;
      }
      rows++;
      notes.countRow();
      if (row.isTotal()) {
        notes.skip("row of totals");
        continue;
      }
      try {
        T parsed = parser.parse(row);
        if (parsed != null) {
          if (comment) {
            warn("a whole row that starts with # is read as data, not as a comment");
          }
          return parsed;
        }
      } catch (InvalidField e) {
        skipOrRefuse(row, e, parser.forgives());
      }
    }
    finish();
    return null;
  }

  private void skipOrRefuse(Row row, InvalidField fault, boolean forgives) {
    if (table.header().matches(row.cells())) {
      notes.skip("repeated header");
    } else if (row.line() == table.firstLine()
        && row.text(0).matches("INTEGER|VARCHAR\\(\\d+\\)")) {
      // As Cisco's call records have below their header.
      notes.skip("row of column types");
    } else if (row.isComment()) {
      notes.skip("commented out");
    } else if (forgives) {
      notes.skip("unreadable");
      if (unreadable++ == 0) {
        firstFault = fault;
        firstFaultLine = row.line();
      }
    } else {
      throw table.place(row.line()).error(fault.field() + " " + fault.problem());
    }
  }

  private void finish() {
    if (firstFault != null) {
      if (unreadable == rows || unreadable > Math.max(1, rows * MAX_UNREADABLE)) {
        throw table
            .place(firstFaultLine)
            .error(
                firstFault.getMessage()
                    + " ("
                    + unreadable
                    + " of "
                    + rows
                    + " rows are unreadable)");
      }
      // Without the value, which could be a name or a phone number.
      warn("line " + firstFaultLine + " is the first unreadable row, at " + firstFault.field());
    }
  }

  /** The file's notation, as these columns show it. It is worked out once for all passes. */
  FileNotation notation(int time, int timeOfDay, double unit, Integer... others) {
    return notation(
        new NotationScan.Columns(time, timeOfDay, unit, List.of(others)), (row, more) -> true);
  }

  FileNotation notation(NotationScan.Columns columns, BiPredicate<Row, Cursor> mend) {
    FileNotation known = notation.get();
    if (known == null) {
      Notation stated =
          TraceWriter.wrote(table.header()) ? file.notation().inSeconds() : file.notation();
      known = NotationScan.of(table, stated, columns, mend);
      notation.set(known);
    }
    return known;
  }

  /** Says that a field comes from a column, for {@link TraceReader#columns}. */
  String source(String field, int column) {
    return field + " from " + table.header().label(column);
  }

  /** Refuses a row whose cells have slid, as an unquoted decimal comma makes them. */
  void requireFits(Row row) {
    if (headerWidth > 0 && row.width() > headerWidth) {
      throw new InvalidField(
          "the row", "has " + row.width() + " cells, but the header has " + headerWidth);
    }
  }

  /** A job with the scenario's defaults for this trace. */
  Job.Builder draft() {
    return template.draft(random);
  }

  JobTemplate template() {
    return template;
  }

  UniformRandomProvider random() {
    return random;
  }

  /** Counts a row of a file that is no table. */
  void countTask() {
    notes.countRow();
  }

  void skip(String reason) {
    notes.skip(reason);
  }

  void assume(String sentence) {
    notes.assume(file.path().getFileName() + ": " + sentence);
  }

  void warn(String sentence) {
    // Every row may give the same warning.
    if (warned.add(sentence)) {
      notes.warn(file.path().getFileName() + ": " + sentence);
    }
  }

  double progress() {
    return cursor.progress();
  }

  @Override
  public void close() {
    cursor.close();
  }
}
