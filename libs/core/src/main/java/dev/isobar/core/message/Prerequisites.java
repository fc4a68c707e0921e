package dev.isobar.core.message;

import org.jspecify.annotations.Nullable;

/**
 * What a job needs before it can run: other jobs, and data. They share one component of {@link
 * Progress}, which every job copies at each step, so that it stays at 64 bytes.
 *
 * @param precedence null for a job of no workflow
 * @param transfers null for a job that was handed no data and has moved none
 */
public record Prerequisites(@Nullable Precedence precedence, @Nullable Transfers transfers) {
  Prerequisites restarted() {
    return transfers == null ? this : new Prerequisites(precedence, transfers.restarted());
  }
}
