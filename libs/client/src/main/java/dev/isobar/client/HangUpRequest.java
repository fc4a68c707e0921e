package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The body of a hang-up, which may be left out.
 *
 * @param ago how many seconds of model time ago the call ended, if it is reported late
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record HangUpRequest(@Nullable Double ago) {}
