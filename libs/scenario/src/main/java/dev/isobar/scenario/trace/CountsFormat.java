package dev.isobar.scenario.trace;

import dev.isobar.core.model.JobKind;
import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Separator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A time and a number of calls in each row. */
final class CountsFormat implements TraceFormat {

  @Override
  public String name() {
    return "counts";
  }

  @Override
  public String description() {
    return "a time and a number of calls in each row";
  }

  @Override
  public boolean isHeader(TraceFile file, Header header) {
    return CallCounts.isHeader(file, header);
  }

  @Override
  public boolean isData(List<String> cells, Separator separator) {
    return cells.size() == 2 && DateText.of(cells.get(0)) != null && cells.get(1).matches("\\d+");
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    return CallCounts::new;
  }

  @Override
  public JobKind usualKind() {
    return JobKind.VOIP;
  }

  @Override
  public boolean takesColumns() {
    return true;
  }

  @Override
  public boolean holdsCounts() {
    return true;
  }
}
