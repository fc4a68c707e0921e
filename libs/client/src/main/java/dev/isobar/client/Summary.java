package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.core.result.Result;
import org.jspecify.annotations.Nullable;

/** What {@code GET /summary} answers: a simulation's result, and what only live services have. */
public record Summary(
    @JsonUnwrapped Result result,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Range range,
    Present now,
    Recent recent,
    Lateness lateness) {

  /** The model times that the result covers, if it was asked for a range. */
  public record Range(double from, double to) {}

  /**
   * How long services took to get to a timer or a message that was due, in seconds of model time.
   *
   * @param seconds the longest in the last 10 s of wall time
   * @param service the one that was so late
   * @param maxSeconds the longest since the broker started
   */
  public record Lateness(double seconds, String service, double maxSeconds) {}
}
