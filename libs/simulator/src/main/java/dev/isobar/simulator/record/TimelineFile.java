package dev.isobar.simulator.record;

import dev.isobar.core.model.Federation;
import dev.isobar.simulator.timeline.Timeline;
import dev.isobar.text.Csv;
import java.nio.file.Path;
import java.util.List;

/** What {@code --timeline} writes: a row for each interval and each site or external cloud. */
public final class TimelineFile implements AutoCloseable {
  private static final List<String> COLUMNS =
      List.of(
          "time",
          "seconds",
          "site",
          "watts",
          "carbonGrams",
          "awakeServers",
          "busyCores",
          "runningJobs",
          "waitingJobs",
          "interruptedJobs");

  private final Federation federation;
  private final Csv csv;

  public TimelineFile(Path file, Federation federation) {
    this.federation = federation;
    this.csv = new Csv(file, COLUMNS);
  }

  public void write(Timeline.Row row) {
    csv.row(
        Csv.seconds(row.from()),
        Csv.seconds(row.to() - row.from()),
        federation.placeName(row.place()),
        row.watts(),
        row.carbonGrams(),
        row.place() < federation.size() ? row.awakeServers() : null,
        row.busyCores(),
        row.runningJobs(),
        row.waitingJobs(),
        row.interruptedJobs());
  }

  @Override
  public void close() {
    csv.close();
  }
}
