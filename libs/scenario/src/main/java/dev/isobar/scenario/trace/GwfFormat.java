package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Separator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The Grid Workloads Format: the archive's 29 fields, or any of them under a header, to which
 * OpenDC adds WorkflowID and Dependencies.
 */
final class GwfFormat implements TraceFormat {
  private static final int FIELDS = 29;
  private static final int LEADING_NUMBERS = 10;

  @Override
  public String name() {
    return "gwf";
  }

  @Override
  public String description() {
    return "a header with JobID, SubmitTime and RunTime, or the 29 fields a line of the Grid Workloads Format";
  }

  /** The archive's own header is a comment, which may be split otherwise than the rows. */
  @Override
  public boolean isHeader(TraceFile file, Header header) {
    return header.has("JobID")
        && header.has("SubmitTime")
        && header.has("RunTime")
        && (!header.names().get(0).startsWith("#") || header.size() < FIELDS);
  }

  @Override
  public boolean isData(List<String> cells, Separator separator) {
    return (separator == Separator.TAB
            ? cells.size() >= FIELDS
            : separator == Separator.BLANKS && cells.size() == FIELDS)
        && !cells.get(FIELDS - 1).isEmpty()
        && cells.subList(0, LEADING_NUMBERS).stream().allMatch(NumberParser::isNumber);
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    try (TraceRows rows = scan.get()) {
      boolean qualified = rows.table.header().has("WorkflowID") && workflowsShareIds(rows);
      return pass -> new GwfJobs(pass, qualified);
    }
  }

  @Override
  public OriginKind origins() {
    return OriginKind.PARTITION_NAME;
  }

  private static boolean workflowsShareIds(TraceRows rows) {
    int id = rows.table.header().find("JobID");
    int workflow = rows.table.header().find("WorkflowID");
    Map<String, String> workflowById = new HashMap<>();
    Boolean shared =
        rows.next(
            row -> {
              String own = row.text(workflow);
              String other = row.isEmpty(id) ? null : workflowById.put(row.text(id), own);
              return (other == null || other.equals(own)) ? null : true;
            });
    return shared != null;
  }
}
