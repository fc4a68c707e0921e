package dev.isobar.study.findings;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Labels;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of a study's runs. None of it changes a run.
 *
 * @param rankBy null to choose by the workload and the goals
 * @param baseline the label of the entry to take differences from; null for the best
 */
public record Question(@Nullable Metric rankBy, List<Goal> goals, @Nullable String baseline) {
  public Question {
    goals = List.copyOf(goals);
  }

  /** This question, with what it leaves open taken from another. */
  public Question orElse(Question other) {
    return new Question(
        rankBy == null ? other.rankBy : rankBy,
        goals.isEmpty() ? other.goals : goals,
        baseline == null ? other.baseline : baseline);
  }

  /** Refuses what the study is known not to answer, before it has run. */
  public void check(Study study) {
    List<String> labels = study.entries().stream().map(Study.Entry::label).toList();
    if (baseline != null && !labels.contains(baseline)) {
      throw new BadInput(
          "--baseline must be one of " + String.join(", ", labels) + ", not '" + baseline + "'");
    }
    refuse(study.unavailable());
  }

  /** Refuses a figure that one of the round's runs could not know. */
  public void check(Round round) {
    round.runs().forEach(run -> refuse(run.unknown()));
  }

  private void refuse(Map<Metric, String> reasons) {
    if (rankBy != null) {
      refuse("--rank", rankBy, reasons);
    }
    goals.forEach(goal -> refuse("--goal", goal.metric(), reasons));
  }

  private static void refuse(String option, Metric metric, Map<Metric, String> reasons) {
    if (reasons.containsKey(metric)) {
      throw new BadInput(
          "%s %s does not apply: %s".formatted(option, Labels.of(metric), reasons.get(metric)));
    }
  }
}
