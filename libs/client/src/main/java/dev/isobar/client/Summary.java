package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.core.result.Result;

/** What {@code GET /summary} answers: a simulation's result, and what only live services have. */
public record Summary(@JsonUnwrapped Result result, Present now, Recent recent, Lateness lateness) {
  /**
   * How long services took to get to a timer or a message that was due, in seconds of model time.
   *
   * @param seconds the longest in the last 10 s of wall time
   * @param service the one that was so late
   * @param maxSeconds the longest since the broker started
   */
  public record Lateness(double seconds, String service, double maxSeconds) {}
}
