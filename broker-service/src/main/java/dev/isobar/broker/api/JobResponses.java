package dev.isobar.broker.api;

import dev.isobar.broker.ledger.Places;
import dev.isobar.broker.ledger.Step;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.client.JobRequest;
import dev.isobar.client.JobResponse;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import dev.isobar.kit.web.Conflict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a stored job as the API does. */
final class JobResponses {
  private JobResponses() {}

  static JobResponse of(StoredJob stored, Places places) {
    JobStatus status = stored.status();
    Outcome outcome = status.outcome();
    Progress progress = status.progress();
    boolean started = progress.started();
    boolean ended = status.state().isEnd();
    Double rating = outcome.rated() ? places.rating(status) : null;
    long leaseEnd = status.leaseEnd();
    List<JobResponse.Entry> history = new ArrayList<>();
    for (Step step : stored.history()) {
      history.add(
          new JobResponse.Entry(
              Time.toSeconds(step.at()),
              Labels.of(step.state()),
              places.nameOrNull(step.site()),
              step.attempt(),
              step.reason(),
              step.note()));
    }
    return new JobResponse(
        JobRequest.of(status.length() == Time.UNSET ? status.job() : outcome.job(), places::name),
        Labels.of(status.state()),
        places.nameOrNull(status.site()),
        status.site() < 0 ? null : places.address(status),
        places.name(status.home()),
        status.stamp().attempt(),
        Time.toSeconds(status.job().arrival()),
        started ? Time.toSeconds(progress.startedAt()) : null,
        ended ? Time.toSeconds(status.changedAt()) : null,
        leaseEnd == Time.UNSET ? null : Time.toSeconds(leaseEnd),
        outcome.expired(),
        started ? Time.toSeconds(outcome.waitTime()) : null,
        ended ? Time.toSeconds(outcome.flow()) : null,
        progress.foundNoRoom(),
        progress.migrations(),
        dependenciesOf(outcome),
        transferOf(progress.transfersOrNone()),
        progress.cost(),
        rating,
        rating == null ? null : Codec.mos(rating),
        reasonOf(status, places.history().present()),
        progress.task().result(),
        history);
  }

  static Conflict alreadyEnded(StoredJob job) {
    return new Conflict(null, "the job has already ended, as " + Labels.of(job.status().state()));
  }

  private static JobResponse.@Nullable Dependencies dependenciesOf(Outcome job) {
    Precedence place = job.progress().precedence();
    return place == null
        ? null
        : new JobResponse.Dependencies(
            place.workflow(),
            place.ready() ? Time.toSeconds(job.dependencyWait()) : null,
            place.lastAwaited());
  }

  private static JobResponse.@Nullable Transfer transferOf(Transfers transfers) {
    return transfers.any()
        ? new JobResponse.Transfer(
            Time.toSeconds(transfers.time()),
            Time.toSeconds(transfers.beforeStart()),
            transfers.megabytes())
        : null;
  }

  /** Why a job waits follows from where it does, so it is not stored. */
  private static @Nullable String reasonOf(JobStatus status, Federation federation) {
    String awaited = status.awaitedData(federation);
    if (awaited != null) {
      return "it waits for " + awaited + (status.reason() == null ? "" : ": " + status.reason());
    }
    if (status.state() != JobState.ACCEPTED) {
      return status.reason();
    }
    return switch (status.holder()) {
      case BACKLOG ->
          "it waits in the backlog, since its home has a full window of open batch jobs";
      case WORKFLOW ->
          status.progress().awaitsOthers()
              ? "it waits for the jobs that it is after"
              : "it waits at the broker, since its home has a full window of open batch jobs";
      case BROKER -> "it waits at the broker, since no site in service can take it";
      default -> status.reason();
    };
  }
}
