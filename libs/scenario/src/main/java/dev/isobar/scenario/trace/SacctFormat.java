package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The output of Slurm's {@code sacct --parsable2}. */
final class SacctFormat implements TraceFormat {
  private static final int ID_SAMPLE_ROWS = 200;

  @Override
  public String name() {
    return "sacct";
  }

  @Override
  public String description() {
    return "the output of sacct --parsable2 with JobID, Submit and Elapsed";
  }

  @Override
  public boolean isHeader(TraceFile file, Header header) {
    return header.has("JobID", "JobIDRaw")
        ? header.has("Submit", "Elapsed", "ElapsedRaw", "State")
        : header.has("Submit", "Elapsed", "ElapsedRaw")
            && header.has("ReqCPUS", "AllocCPUS", "NCPUS", "AllocTRES", "ReqTRES", "CPUTimeRAW");
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    try (TraceRows rows = scan.get()) {
      // A spreadsheet or pandas writes the id 1001 as 1001.0, which is also the name of a step.
      int id = rows.table.header().find("JobID", "JobIDRaw");
      boolean decimalIds =
          id >= 0
              && rows.table.firstRows(ID_SAMPLE_ROWS).stream()
                  .noneMatch(cells -> id < cells.size() && cells.get(id).matches("\\d+"));
      return pass -> new SacctJobs(pass, decimalIds);
    }
  }

  @Override
  public boolean listsEarlyJobs(TraceFile file) {
    return true;
  }

  @Override
  public OriginKind origins() {
    return OriginKind.PARTITION_NAME;
  }

  @Override
  public @Nullable Table inferTable(TraceFile file) {
    Table bare =
        Table.find(
            file.path(),
            (cells, separator) -> SacctColumns.isData(cells) ? Table.Start.DATA : Table.Start.NO);
    return bare != null && bare.separator() == Separator.PIPE && bare.titleLines() == 0
        ? bare.withHeader(SacctColumns.infer(bare))
        : null;
  }
}
