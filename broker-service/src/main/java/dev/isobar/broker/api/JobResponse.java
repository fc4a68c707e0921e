package dev.isobar.broker.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.broker.ledger.Step;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as the API shows it: the fields that it was sent with, and what has become of it. Times are
 * seconds of model time.
 *
 * @param site where it is or ended; null while it is at none
 * @param foundNoRoom whether a site that took it could not start it at once
 * @param result what its task returned
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Job")
record JobResponse(
    @JsonUnwrapped JobRequest fields,
    String state,
    @JsonInclude @Nullable String site,
    String home,
    int attempt,
    double arrival,
    @Nullable Double start,
    @Nullable Double end,
    @Nullable Double waitSeconds,
    @Nullable Double flowSeconds,
    boolean foundNoRoom,
    int migrations,
    double cost,
    @Nullable Double rating,
    @Nullable Double mos,
    @Nullable String reason,
    @Nullable String result,
    List<Entry> history) {

  /** One step of a job's history. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Entry(
      double at,
      String state,
      @JsonInclude @Nullable String site,
      int attempt,
      @Nullable String reason) {}

  static JobResponse of(StoredJob stored, Federation federation) {
    JobStatus status = stored.status();
    Outcome outcome = status.outcome();
    Progress progress = status.progress();
    boolean started = progress.started();
    boolean ended = status.state().isEnd();
    Double rating =
        started && status.job().kind() == JobKind.VOIP && status.site() >= 0
            ? outcome.rating(federation)
            : null;
    List<Entry> history = new ArrayList<>();
    for (Step step : stored.history()) {
      history.add(
          new Entry(
              Time.toSeconds(step.at()),
              Labels.of(step.state()),
              placeName(federation, step.site()),
              step.attempt(),
              step.reason()));
    }
    return new JobResponse(
        JobRequest.of(status.job(), federation),
        Labels.of(status.state()),
        placeName(federation, status.site()),
        federation.placeName(status.home()),
        status.stamp().attempt(),
        Time.toSeconds(status.job().arrival()),
        started ? Time.toSeconds(progress.startedAt()) : null,
        ended ? Time.toSeconds(status.changedAt()) : null,
        started ? Time.toSeconds(outcome.waitTime()) : null,
        ended ? Time.toSeconds(outcome.flow()) : null,
        progress.foundNoRoom(),
        progress.migrations(),
        progress.cost(),
        rating,
        rating == null ? null : Codec.mos(rating),
        status.reason(),
        progress.task().result(),
        history);
  }

  static @Nullable String placeName(Federation federation, int place) {
    return place < 0 ? null : federation.placeName(place);
  }
}
