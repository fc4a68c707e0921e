package dev.isobar.broker.ledger;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.JobState;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a job's history. The order of its components is part of the stored format.
 *
 * @param site counting external clouds after the sites, or -1
 * @param note why a policy sent it to this site; only on its first step there
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Step(
    long at,
    JobState state,
    int site,
    int attempt,
    @Nullable String reason,
    @Nullable String note) {
  public static Step of(JobStatus job) {
    return new Step(
        job.changedAt(), job.state(), job.site(), job.stamp().attempt(), job.reason(), null);
  }

  static Step of(Change change) {
    JobStatus job = change.after();
    JobStatus before = change.before();
    boolean arrived = job.holder() == Holder.NODE || job.state().isEnd();
    boolean first = before != null && job.site() >= 0 && before.site() != job.site();
    return new Step(
        job.changedAt(),
        job.state(),
        job.site(),
        job.stamp().attempt(),
        job.reason(),
        arrived && first ? job.progress().note() : null);
  }

  Step withPlaces(IntUnaryOperator place) {
    return new Step(at, state, place.applyAsInt(site), attempt, reason, note);
  }
}
