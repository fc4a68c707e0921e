package dev.isobar.bridge.episode;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.StatedRates;
import dev.isobar.core.result.RunningTotals;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a reward may weigh. Over an episode each adds up to a figure of the result. */
public enum Figure {
  ENERGY("energyJoules"),
  CARBON("carbonGrams"),
  COST("cost"),
  WAIT("waitSeconds"),
  LOST("lostJobs"),
  MISSED("missedDeadlines");

  private final String key;

  Figure(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }

  static Figure named(String key) {
    List<String> keys = Arrays.stream(values()).map(Figure::key).toList();
    int index = keys.indexOf(key);
    if (index < 0) {
      throw new BadInput(
          "the reward cannot weigh '" + key + "'. The choices are " + String.join(", ", keys));
    }
    return values()[index];
  }

  /** A job that the run has left unfinished counts as lost. */
  double of(RunningTotals totals, double openWaitSeconds, long unfinished) {
    return switch (this) {
      case ENERGY -> totals.totalEnergyJoules();
      case CARBON -> totals.carbonGrams();
      case COST -> totals.cost();
      case WAIT -> totals.waitSeconds() + openWaitSeconds;
      case LOST -> (double) (totals.lostJobs() + unfinished);
      case MISSED -> totals.missedDeadlines();
    };
  }

  /** Why a run may not know this figure. An agent can bring any place into use, so all count. */
  Optional<String> unknownIn(Federation federation) {
    return switch (this) {
      case CARBON -> StatedRates.missing(federation, Rate.CARBON, place -> true);
      case COST ->
          StatedRates.missingCost(federation)
              .or(
                  () ->
                      StatedRates.missingForCost(
                          federation, place -> true, place -> place < federation.size()));
      default -> Optional.empty();
    };
  }
}
