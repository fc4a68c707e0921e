package dev.isobar.simulator.record;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.LoadReport;
import dev.isobar.text.Csv;
import java.nio.file.Path;
import java.util.List;

/**
 * What {@code --decisions} writes: for each decision, a row for each site that it looked at or
 * chose.
 */
public final class DecisionsFile implements AutoCloseable {
  private static final List<String> COLUMNS =
      List.of(
          "time",
          "balancer",
          "job",
          "action",
          "chosen",
          "note",
          "site",
          "believedCores",
          "reportAge",
          "trueCores",
          "siteCores");

  private final Federation federation;
  private final Csv csv;

  public DecisionsFile(Path file, Federation federation) {
    this.federation = federation;
    this.csv = new Csv(file, COLUMNS);
  }

  void write(String jobId, Decision decision, List<SiteSnapshot> snapshots) {
    for (SiteSnapshot snapshot : snapshots) {
      Decision.Seen seen = snapshot.seen();
      LoadReport truth = snapshot.truth();
      csv.row(
          Csv.seconds(decision.at()),
          federation.placeName(decision.balancer()),
          jobId,
          Labels.of(decision.action()),
          federation.placeName(decision.site()),
          decision.note(),
          federation.placeName(snapshot.site()),
          seen == null ? null : Cores.toCores(seen.demand()),
          seen == null ? null : Csv.seconds(decision.at() - seen.reportedAt()),
          truth == null ? null : Cores.toCores(truth.demand()),
          federation.site(snapshot.site()).cores());
    }
  }

  @Override
  public void close() {
    csv.close();
  }
}
