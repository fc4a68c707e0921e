package dev.isobar.study.findings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which figures a study's runs have, and which of them say something. */
public final class StudyFigures {
  private static final Set<Metric> SHOWN_AT_ZERO =
      Set.of(Metric.BATCH_WAIT, Metric.SETUP, Metric.LOST, Metric.DEADLINES, Metric.ENERGY);

  /** With only one kind of job, each of these repeats another figure. */
  private static final Set<Metric> MIXED_ONLY =
      Set.of(Metric.WAIT, Metric.WAIT_P99, Metric.BATCH_UNSERVED, Metric.BATCH_UNSERVED_WORK);

  private final Map<Metric, DoubleSummaryStatistics> values = new EnumMap<>(Metric.class);
  private final boolean mostlyCalls;

  StudyFigures(List<Round> rounds) {
    for (Round round : rounds) {
      for (RunSummary run : round.runs()) {
        run.figures()
            .forEach(
                (metric, value) ->
                    values
                        .computeIfAbsent(metric, key -> new DoubleSummaryStatistics())
                        .accept(value));
      }
    }
    mostlyCalls =
        rounds.stream()
                .map(round -> round.runs().get(0))
                .mapToLong(run -> 2 * run.calls() - run.jobs())
                .sum()
            > 0;
  }

  /** Those that some run has. */
  public List<Metric> available() {
    return Arrays.stream(Metric.values()).filter(values::containsKey).toList();
  }

  /** The figures to show besides the floors: not those that are always 0, or repeat another. */
  public List<Metric> informative() {
    return available().stream()
        .filter(metric -> !metric.ofFloor())
        .filter(metric -> SHOWN_AT_ZERO.contains(metric) || occurs(metric))
        .filter(metric -> mixed() || !MIXED_ONLY.contains(metric))
        .filter(metric -> metric != Metric.SERVERS || varies(metric))
        .filter(metric -> metric != Metric.SITE_ENERGY || occurs(Metric.EXTERNAL_ENERGY))
        .toList();
  }

  /** A figure, its floor, and how far above that it is. */
  public record Floored(Metric figure, Metric floor, Metric above) {}

  /** Energy, and carbon if any was emitted. */
  public List<Floored> floored() {
    return Stream.of(
            new Floored(Metric.ENERGY, Metric.ENERGY_FLOOR, Metric.ENERGY_ABOVE_FLOOR),
            new Floored(Metric.CARBON, Metric.CARBON_FLOOR, Metric.CARBON_ABOVE_FLOOR))
        .filter(one -> informative().contains(one.figure()))
        .toList();
  }

  /** The time that matters to this workload: flow time, or for calls set-up time. */
  public Metric latency() {
    return mostlyCalls ? Metric.SETUP : Metric.FLOW;
  }

  Criteria criteria(Question question) {
    Metric rankBy = rankBy(question);
    List<Metric> informative = informative();
    List<Goal> service = Criteria.service(question.goals(), available());
    boolean batch = values.containsKey(Metric.BATCH_UNSERVED);
    List<Metric> shown = new ArrayList<>();
    question.goals().forEach(goal -> shown.add(goal.metric()));
    Stream.of(
            Stream.of(Metric.SERVERS, Metric.LOST, Metric.DROPPED),
            batch ? Stream.<Metric>empty() : Stream.of(Metric.WORST_HOUR),
            Stream.of(
                Metric.WORKFLOW_MAKESPAN, Metric.OVER_CRITICAL_PATH, Metric.INCOMPLETE_WORKFLOWS),
            Stream.of(latency(), Metric.BATCH_WAIT, Metric.REJECTED),
            service.stream().map(Goal::metric),
            Stream.of(Metric.ENERGY, Metric.CARBON, Metric.COST))
        .flatMap(metrics -> metrics)
        .filter(informative::contains)
        .filter(metric -> metric != Metric.BATCH_WAIT || rankBy != Metric.WAIT || mixed())
        .forEach(shown::add);
    return new Criteria(
        rankBy,
        question.goals(),
        service,
        shown.stream().distinct().filter(metric -> metric != rankBy).toList(),
        question.baseline());
  }

  /** Workflows that arrive over time make a run's own makespan say little, so theirs is meant. */
  private Metric rankBy(Question question) {
    Metric asked = question.rankBy();
    if (asked == Metric.MAKESPAN && values.containsKey(Metric.WORKFLOW_MAKESPAN)) {
      return Metric.WORKFLOW_MAKESPAN;
    }
    return asked == null ? usual(question) : asked;
  }

  /** More servers are always quicker, so a goal with a sweep of them asks how few will do. */
  private Metric usual(Question question) {
    if (!question.goals().isEmpty() && varies(Metric.SERVERS)) {
      return Metric.SERVERS;
    }
    return mostlyCalls && occurs(Metric.LOST) ? Metric.LOST : latency();
  }

  private boolean mixed() {
    return values.containsKey(Metric.LOST) && values.containsKey(Metric.BATCH_UNSERVED);
  }

  private boolean occurs(Metric metric) {
    DoubleSummaryStatistics seen = values.get(metric);
    return seen != null && (seen.getMin() != 0 || seen.getMax() != 0);
  }

  /** Whether any two runs differ in it. */
  public boolean varies(Metric metric) {
    DoubleSummaryStatistics seen = values.get(metric);
    return seen != null && seen.getMin() < seen.getMax();
  }
}
