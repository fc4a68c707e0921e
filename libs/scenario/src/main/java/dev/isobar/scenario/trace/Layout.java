package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import dev.isobar.scenario.table.TimeColumn;
import dev.isobar.scenario.table.UnreadFormats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trace's format, and where its table starts. */
record Layout(TraceFormat format, Table table) {
  /** Looks at the first lines, or throws {@code BadInput} that says what was looked for. */
  static Layout of(TraceFile file, @Nullable TraceFormat stated) {
    List<TraceFormat> formats = stated == null ? candidates(file) : List.of(stated);
    for (TraceFormat format : formats) {
      if (!format.isTable() && (stated != null || format.isDocument(file.path()))) {
        return new Layout(format, Table.whole(file.path(), Separator.BLANKS));
      }
    }
    Table table =
        Table.find(file.path(), (cells, separator) -> start(file, formats, cells, separator));
    if (table == null) {
      return unrecognised(file, formats);
    }
    List<String> first = table.sample().isEmpty() ? table.header().names() : table.sample();
    if (!file.header().isEmpty()) {
      if (table.sample().isEmpty()) {
        throw table
            .headerPlace()
            .error("the file has a header of its own, so header cannot be set");
      }
      table = table.withHeader(new Header(file.header()));
    }
    for (TraceFormat format : formats) {
      if (start(file, List.of(format), first, table.separator()) != Table.Start.NO) {
        return new Layout(format, table);
      }
    }
    throw new IllegalStateException("a format recognised " + file.path() + " only once");
  }

  private static List<TraceFormat> candidates(TraceFile file) {
    if (file.columns().isEmpty()) {
      return TraceFormats.ALL;
    }
    boolean counts = file.columns().containsKey(Field.COUNT);
    return TraceFormats.ALL.stream()
        .filter(format -> format.takesColumns() && format.holdsCounts() == counts)
        .toList();
  }

  private static Table.Start start(
      TraceFile file, List<TraceFormat> formats, List<String> cells, Separator separator) {
    Header header = new Header(cells);
    if (file.mapsByPosition() && file.header().isEmpty()) {
      int arrival = file.find(Header.NONE, Field.ARRIVAL);
      String cell = arrival >= 0 && arrival < cells.size() ? cells.get(arrival) : "";
      return cells.size() > 1 && (NumberParser.isNumber(cell) || TimeColumn.isTime(cell))
          ? Table.Start.DATA
          : Table.Start.NO;
    }
    for (TraceFormat format : formats) {
      if (format.isHeader(file, header)) {
        return Table.Start.HEADER;
      }
      if (file.header().isEmpty()
          ? format.isData(cells, separator)
          : fitsStatedHeader(file, format, cells)) {
        return Table.Start.DATA;
      }
    }
    return Table.Start.NO;
  }

  private static boolean fitsStatedHeader(TraceFile file, TraceFormat format, List<String> cells) {
    return 2 * cells.size() > file.header().size()
        && format.isHeader(file, new Header(file.header()));
  }

  private static Layout unrecognised(TraceFile file, List<TraceFormat> formats) {
    for (TraceFormat format : formats) {
      Table inferred = file.header().isEmpty() ? format.inferTable(file) : null;
      if (inferred != null) {
        return new Layout(format, inferred);
      }
    }
    UnreadFormats.refuse(file.path());
    Table lines = Table.whole(file.path(), Separator.BLANKS);
    try (Cursor cursor = lines.open()) {
      Row row = cursor.next();
      while (row != null && row.isComment()) {
        row = cursor.next();
      }
      if (row == null) {
        // A file with no rows is an empty trace in any format.
        return new Layout(new SwfFormat(), lines);
      }
      throw lines.place(row.line()).error(advice(String.join(" ", row.cells()), file, formats));
    }
  }

  private static String advice(String line, TraceFile file, List<TraceFormat> formats) {
    if (file.repeated()) {
      return "expected a workflow: WfFormat, GWF, or a CSV with the columns id, duration and after";
    }
    Header header =
        new Header(file.header().isEmpty() ? List.of(line.split("[,;|]")) : file.header());
    List<Field> wanted = new ArrayList<>(file.columns().keySet());
    wanted.addAll(List.of(Field.ARRIVAL, Field.DURATION));
    if (formats.size() == 1 && file.columns().isEmpty() && !(formats.get(0) instanceof CsvFormat)) {
      return "expected " + formats.get(0).description();
    }
    Field missing =
        wanted.stream()
            .filter(field -> file.find(header, field) < 0)
            .findFirst()
            .orElse(Field.ARRIVAL);
    TraceFile.Column mapped = file.columns().get(missing);
    return "found no column "
        + (mapped == null ? missing.label() : "'" + mapped.name() + "'")
        + ". A CSV needs "
        + CsvFormat.DESCRIPTION
        + ", as in columns: {arrival: Submitted, duration: Runtime}"
        + (formats.size() > 1
            ? ". Nor is this SWF, GWF, WfFormat, sacct output, call records of Asterisk or FreeSWITCH, or counts of calls"
            : "");
  }
}
