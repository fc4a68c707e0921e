package dev.isobar.policies.minmin;

import dev.isobar.core.policy.Parameter;

/** The parameter that {@code min-min} and {@code max-min} share. */
public record WindowSettings(
    @Parameter(
            value = "How long batch jobs are gathered into one set; 0 takes those of one instant",
            time = true,
            max = 43_200)
        long window) {}
