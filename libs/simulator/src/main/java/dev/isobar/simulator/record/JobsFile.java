package dev.isobar.simulator.record;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import dev.isobar.text.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code --jobs} writes: a row for each job, in the order in which they end. */
public final class JobsFile implements AutoCloseable {
  private static final List<String> COLUMNS =
      List.of(
          "id",
          "kind",
          "origin",
          "group",
          "cores",
          "arrival",
          "duration",
          "state",
          "site",
          "attempt",
          "start",
          "end",
          "wait",
          "flow",
          "migrations",
          "cost",
          "mos",
          "reason",
          "estimate",
          "deadline",
          "energyJoules",
          "carbonGrams",
          "workflow",
          "dependencyWait",
          "waitedFor");

  private final Federation federation;
  private final Csv csv;

  public JobsFile(Path file, Federation federation) {
    this.federation = federation;
    List<String> columns = new ArrayList<>(COLUMNS);
    if (federation.network().limited()) {
      columns.addAll(List.of("transfer", "transferMegabytes"));
    }
    this.csv = new Csv(file, columns);
  }

  /** Takes a job that has ended, and whose energy is not known. */
  public void write(JobStatus status) {
    write(status, null);
  }

  void write(JobStatus status, JobEnergy.@Nullable Share energy) {
    Outcome outcome = status.outcome();
    Job job = status.job();
    boolean started = status.progress().started();
    Precedence place = status.progress().precedence();
    @Nullable Object[] cells = {
      job.id(),
      Labels.of(job.kind()),
      federation.placeName(status.home()),
      job.group(),
      Cores.toCores(job.cores()),
      Csv.seconds(job.arrival()),
      status.length() == Time.UNSET ? null : Csv.seconds(status.length()),
      Labels.of(status.state()),
      status.site() < 0 ? null : federation.placeName(status.site()),
      status.stamp().attempt(),
      started ? Csv.seconds(status.progress().startedAt()) : null,
      Csv.seconds(outcome.endedAt()),
      started ? Csv.seconds(outcome.waitTime()) : null,
      Csv.seconds(outcome.flow()),
      status.progress().migrations(),
      status.progress().cost(),
      outcome.rated() ? Codec.mos(outcome.rating(federation)) : null,
      status.reason(),
      job.kind() == JobKind.BATCH ? Csv.seconds(job.estimate()) : null,
      job.options().deadline() == Time.UNSET ? null : Csv.seconds(job.options().deadline()),
      energy == null ? null : energy.joules(),
      energy == null ? null : energy.carbonGrams(),
      place == null ? null : place.workflow(),
      place == null || !place.ready() ? null : Csv.seconds(outcome.dependencyWait()),
      place == null ? null : place.lastAwaited()
    };
    if (federation.network().limited()) {
      Transfers transfers = status.progress().transfersOrNone();
      cells = Arrays.copyOf(cells, cells.length + 2);
      cells[cells.length - 2] = Csv.seconds(transfers.time());
      cells[cells.length - 1] = transfers.megabytes();
    }
    csv.row(cells);
  }

  @Override
  public void close() {
    csv.close();
  }
}
