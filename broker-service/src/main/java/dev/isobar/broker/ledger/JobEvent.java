package dev.isobar.broker.ledger;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import java.util.function.IntUnaryOperator;

/**
 * An entry of the event stream. The order of its components is part of the stored format.
 *
 * @param left the site that the job has just left, or -1
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record JobEvent(String job, JobKind kind, int home, long arrival, int left, Step step) {
  static JobEvent of(Change change) {
    JobStatus status = change.after();
    Job job = status.job();
    return new JobEvent(
        job.id(), job.kind(), status.home(), job.arrival(), change.left(), Step.of(status));
  }

  JobEvent withPlaces(IntUnaryOperator place) {
    return new JobEvent(
        job, kind, place.applyAsInt(home), arrival, place.applyAsInt(left), step.withPlaces(place));
  }
}
