package dev.isobar.client;

import dev.isobar.core.result.Result;
import org.jspecify.annotations.Nullable;

/**
 * Some of the result's figures over the last moments of wall time. One with no job to go by is
 * null.
 *
 * @param callSetupSeconds of the calls that first started in the last 10 s
 * @param batchWaitSeconds of the batch jobs that did
 * @param blockedShare of the calls that ended in the last 5 minutes
 * @param lostShare of the same calls: blocked, or dropped after they had started
 */
public record Recent(
    Result.@Nullable Spread callSetupSeconds,
    Result.@Nullable Spread batchWaitSeconds,
    @Nullable Double blockedShare,
    @Nullable Double lostShare) {}
