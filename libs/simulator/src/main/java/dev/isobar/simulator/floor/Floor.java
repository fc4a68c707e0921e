package dev.isobar.simulator.floor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The least energy and carbon with which the work that a run served could have been done. Each is a
 * bound by itself: one schedule need not reach both.
 *
 * @param energyJoules bounds the result's {@code totalEnergyJoules}
 * @param carbonGrams null if the result's is
 * @param energyAboveShare what the run used beyond the floor, over the floor; null if that is 0
 * @param carbonAboveShare the same of carbon
 */
public record Floor(
    double energyJoules,
    @Nullable Double carbonGrams,
    @Nullable Double energyAboveShare,
    @Nullable Double carbonAboveShare,
    List<String> assumptions) {

  /** What every floor assumes, in a sentence. */
  public static final String SUMMARY =
      "The floor is the least that the jobs a run completed could have used: packed on the best"
          + " servers, with free waking and moving, at the times when they ran or at any time"
          + " within their deadlines.";
}
