package dev.isobar.bridge.episode;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Minus the weighted sum of what a step added to each {@link Figure}. */
public final class Reward {
  /** A lost job weighs as much as an hour of waiting. */
  public static final Map<String, Double> DEFAULT_WEIGHTS =
      Map.of("waitSeconds", 1.0, "lostJobs", 3600.0);

  private static final double MAX_WEIGHT = 1e15;

  private final List<Figure> figures;
  private final double[] weights;

  /** Throws {@link BadInput} for a weight on what the federation does not state. */
  public Reward(Map<String, Double> byKey, Federation federation) {
    byKey.forEach(
        (key, weight) -> {
          Optional<String> unknown = Figure.named(key).unknownIn(federation);
          InvalidField.requireBetween("reward." + key, weight, 0, MAX_WEIGHT);
          if (weight > 0 && unknown.isPresent()) {
            throw new BadInput("the reward cannot weigh " + key + ": " + unknown.get());
          }
        });
    figures =
        Arrays.stream(Figure.values())
            .filter(figure -> figure.unknownIn(federation).isEmpty())
            .toList();
    weights =
        figures.stream().mapToDouble(figure -> byKey.getOrDefault(figure.key(), 0.0)).toArray();
  }

  /** Those that the federation states enough for. */
  public List<Figure> figures() {
    return figures;
  }

  /** With a value for each of {@link #figures}. */
  double of(double[] added) {
    double reward = 0;
    for (int figure = 0; figure < weights.length; figure++) {
      reward -= weights[figure] * added[figure];
    }
    return reward;
  }
}
