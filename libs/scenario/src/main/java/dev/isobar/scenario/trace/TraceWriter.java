package dev.isobar.scenario.trace;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.JobOption;
import dev.isobar.core.field.ValueType;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.scenario.table.Header;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes jobs as Isobar's own CSV, which reads back as the same jobs, less their tasks. */
public final class TraceWriter implements Flushable {
  /** The arrival is first, because an id there could read as a comment or a row of totals. */
  private static final List<String> PLAIN_COLUMNS =
      Stream.of(
              Field.ARRIVAL,
              Field.ID,
              Field.KIND,
              Field.DURATION,
              Field.CORES,
              Field.ORIGIN,
              Field.ESTIMATE,
              Field.PATIENCE,
              Field.GROUP)
          .map(Field::label)
          .toList();

  private static final List<JobOption> OPTIONS =
      JobFields.OPTIONS.stream().filter(option -> Field.fitsACell(option.field())).toList();

  private final CsvWriter rows;
  private final Federation federation;

  /** Writes the header. */
  public TraceWriter(Writer out, Federation federation) {
    this.rows = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    this.federation = federation;
    List<String> header = new ArrayList<>(PLAIN_COLUMNS);
    OPTIONS.forEach(option -> header.add(option.field().name()));
    rows.writeRecord(header);
  }

  public void write(Job job) {
    List<String> cells = new ArrayList<>();
    cells.add(millionths(job.arrival()));
    cells.add(CellText.ofCell(job.id()));
    cells.add(Labels.of(job.kind()));
    cells.add(job.openEnded() ? "" : millionths(job.duration()));
    cells.add(millionths(job.cores()));
    cells.add(
        job.origin() == Job.NO_ORIGIN ? "" : CellText.ofCell(federation.site(job.origin()).name()));
    cells.add(job.kind() == JobKind.VOIP ? "" : millionths(job.estimate()));
    cells.add(millionths(job.patience()));
    cells.add(job.group() == null ? "" : CellText.ofCell(job.group()));
    for (JobOption option : OPTIONS) {
      Object value = option.statedIn(job.options());
      cells.add(value == null ? "" : cell(option.field().type(), value));
    }
    rows.writeRecord(cells);
  }

  @Override
  public void flush() throws IOException {
    rows.flush();
  }

  /** Whether a file starts with this writer's columns, so that its arrivals are seconds. */
  static boolean wrote(Header header) {
    return Collections.indexOfSubList(header.names(), PLAIN_COLUMNS) == 0;
  }

  private static String cell(ValueType type, Object value) {
    return switch (type) {
      case TEXT, CHOICE -> CellText.ofCell((String) value);
      case NUMBER, SECONDS -> number(value);
      case FLAG -> value.toString();
      case WORDS -> ((List<?>) value).stream().map(TraceWriter::word).collect(joining(" "));
      case NUMBER_BY_JOB, JOBS ->
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(entry -> word(entry.getKey()) + ":" + number(entry.getValue()))
                  .collect(joining(" "));
      case TASK -> throw new IllegalStateException("a task has no column");
    };
  }

  private static String word(Object text) {
    return CellText.ofWord((String) text);
  }

  private static String number(Object value) {
    BigDecimal number = BigDecimal.valueOf((Double) value).stripTrailingZeros();
    // A cell of hundreds of zeros would be too long to read as a number.
    return number.scale() > 30 ? number.toString() : number.toPlainString();
  }

  private static String millionths(long count) {
    return BigDecimal.valueOf(count, 6).stripTrailingZeros().toPlainString();
  }
}
