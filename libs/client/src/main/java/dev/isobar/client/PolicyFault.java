package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong with a policy.
 *
 * @param site null if the broker found it
 * @param at in seconds of model time
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PolicyFault(String policy, @Nullable String site, double at, String reason) {}
