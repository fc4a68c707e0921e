package dev.isobar.broker.ledger;

import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs to list. A null filter lets every job through.
 *
 * @param after the serial at which the previous page ended
 */
public record JobQuery(
    @Nullable JobState state,
    @Nullable Integer site,
    @Nullable JobKind kind,
    @Nullable String idPrefix,
    @Nullable Long after,
    boolean newestFirst,
    int limit) {
  JobQuery withPlaces(IntUnaryOperator place) {
    return new JobQuery(
        state,
        site == null ? null : place.applyAsInt(site),
        kind,
        idPrefix,
        after,
        newestFirst,
        limit);
  }
}
