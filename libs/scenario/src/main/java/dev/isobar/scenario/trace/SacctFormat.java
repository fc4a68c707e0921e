package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The output of Slurm's {@code sacct --parsable2}. */
final class SacctFormat implements TraceFormat {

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
        && header.has("Submit", "Elapsed", "ElapsedRaw", "State");
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    return SacctJobs::new;
  }

  @Override
  public OriginKind origins() {
    return OriginKind.PARTITION_NAME;
  }

  @Override
  public @Nullable Table inferTable(TraceFile file) {
    Table bare =
        Table.find(
            file.path(), cells -> SacctColumns.isData(cells) ? Table.Start.DATA : Table.Start.NO);
    return bare != null && bare.separator() == Separator.PIPE && bare.titleLines() == 0
        ? bare.withHeader(SacctColumns.infer(bare))
        : null;
  }
}
