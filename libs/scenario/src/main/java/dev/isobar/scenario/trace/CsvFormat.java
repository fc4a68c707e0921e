package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Header;
import java.util.function.Function;
import java.util.function.Supplier;

/** Isobar's own CSV, and any other whose columns the scenario names. */
final class CsvFormat implements TraceFormat {
  static final String DESCRIPTION = "a header with arrival and duration, or columns that name them";

  @Override
  public String name() {
    return "csv";
  }

  @Override
  public String description() {
    return DESCRIPTION;
  }

  @Override
  public boolean isHeader(TraceFile file, Header header) {
    return CsvJobs.isHeader(file, header);
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    return CsvJobs::new;
  }

  @Override
  public boolean listsEarlyJobs(TraceFile file) {
    return !file.columns().isEmpty();
  }

  @Override
  public boolean takesColumns() {
    return true;
  }
}
