package dev.isobar.scenario.trace;

import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.JobOption;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.JobOptions;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.yaml.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The columns of a CSV trace that hold a job's options. An empty cell keeps the usual value. */
record CsvOptions(JobOptions usual, List<Column> columns) {
  private static final String BETWEEN_WORDS = " \t\r\n,;|";

  record Column(JobOption option, CsvColumn cells) {
    Object read(Row row) {
      String name = option.field().name();
      return switch (option.field().type()) {
        case TEXT, CHOICE -> cells.text(row);
        case NUMBER -> cells.number(row);
        case SECONDS -> cells.seconds(row);
        case FLAG -> Scalars.flag(name, cells.text(row));
        case WORDS -> words(row.text(cells.index())).stream().map(CellText::read).toList();
        case NUMBER_BY_JOB -> numbersByJob(name, row.text(cells.index()), false);
        case JOBS -> numbersByJob(name, row.text(cells.index()), true);
        case TASK -> throw new IllegalStateException("a task has no column");
      };
    }
  }

  /** Null if the trace has none of these columns. */
  static @Nullable CsvOptions of(TraceRows rows, NumberParser numbers) {
    List<Column> columns = new ArrayList<>();
    for (JobOption option : JobFields.OPTIONS) {
      CsvColumn cells = CsvColumn.of(rows, numbers, Field.of(option.field()));
      if (cells.exists() && Field.fitsACell(option.field())) {
        columns.add(new Column(option, cells));
      }
    }
    return columns.isEmpty() ? null : new CsvOptions(rows.template().options(), columns);
  }

  JobOptions read(Row row) {
    JobOptions.Builder options = usual.toBuilder();
    for (Column column : columns) {
      if (column.cells().isFilled(row)) {
        column.option().set(options, column.read(row));
      }
    }
    return options.build();
  }

  private static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    StringTokenizer rest = new StringTokenizer(text, BETWEEN_WORDS);
    while (rest.hasMoreTokens()) {
      words.add(rest.nextToken());
    }
    return words;
  }

  private static Map<String, Double> numbersByJob(String field, String text, boolean bareIds) {
    Map<String, Double> numbers = new HashMap<>();
    for (String word : words(text)) {
      int colon = word.lastIndexOf(':');
      if (bareIds && colon < 0) {
        numbers.put(CellText.read(word), 0.0);
        continue;
      }
      InvalidField.require(colon > 0, field, "must be written as id:number, with a decimal point");
      numbers.put(
          CellText.read(word.substring(0, colon)),
          Scalars.number(field, word.substring(colon + 1)));
    }
    return numbers;
  }
}
