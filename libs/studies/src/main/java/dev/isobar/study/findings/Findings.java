package dev.isobar.study.findings;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finished comparison: a ranking for each setting.
 *
 * @param metrics those that some run has
 * @param latency the time that matters to this workload: flow time, or for calls set-up time
 */
public record Findings(
    Study study, List<Metric> metrics, Metric latency, List<Ranking> rankings, List<String> notes) {

  private static final Set<Metric> SHOWN_AT_ZERO =
      Set.of(Metric.WAIT, Metric.SETUP, Metric.BLOCKED, Metric.DEADLINES, Metric.ENERGY);
  private static final Set<Metric> BATCH_ONLY =
      Set.of(Metric.WAIT, Metric.WAIT_P99, Metric.MAKESPAN);

  /**
   * Ranks a study's rounds, which come in its order.
   *
   * @param rankBy null for the latency, or for blocking if the workload is calls and some block
   * @param baseline the label of the entry to take differences from; null for the best
   */
  public static Findings of(
      Study study, List<Round> all, @Nullable Metric rankBy, @Nullable String baseline) {
    study.checkBaseline(baseline);
    List<Round> rounds = all.stream().filter(round -> !round.empty()).toList();
    if (rounds.isEmpty()) {
      throw new BadInput("no job arrives within the measured span, so there is nothing to compare");
    }
    List<Metric> metrics =
        Arrays.stream(Metric.values())
            .filter(metric -> runs(rounds).anyMatch(run -> run.figures().containsKey(metric)))
            .toList();
    if (rankBy != null && !metrics.contains(rankBy)) {
      throw new BadInput(
          "--rank %s does not apply to this workload, which has %s"
              .formatted(
                  Labels.of(rankBy), metrics.stream().map(Labels::of).collect(joining(", "))));
    }
    boolean calls = rounds.stream().mapToLong(round -> round.calls() - round.batchJobs()).sum() > 0;
    Metric latency = calls ? Metric.SETUP : Metric.FLOW;
    Metric usual = calls && occurs(rounds, Metric.BLOCKED) ? Metric.BLOCKED : latency;
    List<Ranking> rankings =
        rounds.stream()
            .collect(groupingBy(Round::setting, TreeMap::new, toList()))
            .values()
            .stream()
            .map(group -> Ranking.of(study, group, rankBy == null ? usual : rankBy, baseline))
            .toList();
    List<String> notes = new ArrayList<>(study.notes());
    if (rounds.size() < all.size()) {
      notes.add(
          "%s of the %s workloads held no job, and are left out."
              .formatted(all.size() - rounds.size(), all.size()));
    }
    rounds.stream()
        .flatMap(round -> round.notes().stream())
        .collect(groupingBy(note -> note, LinkedHashMap::new, counting()))
        .forEach(
            (note, count) ->
                notes.add(
                    count == rounds.size()
                        ? note
                        : "On %s of %s workloads: %s".formatted(count, rounds.size(), note)));
    return new Findings(study, metrics, latency, rankings, notes);
  }

  public Metric rankedBy() {
    return rankings.get(0).metric();
  }

  /** The metrics to show: not those that are always 0, or that repeat another. */
  public List<Metric> informative() {
    List<Round> rounds = rankings.stream().flatMap(ranking -> ranking.rounds().stream()).toList();
    return metrics.stream()
        .filter(metric -> SHOWN_AT_ZERO.contains(metric) || occurs(rounds, metric))
        .filter(metric -> metrics.contains(Metric.FLOW) || !BATCH_ONLY.contains(metric))
        .toList();
  }

  /** The few figures to show beside the one that ranks. */
  public List<Metric> headlines() {
    Stream<Metric> times =
        latency == Metric.FLOW
            ? Stream.of(Metric.FLOW, Metric.WAIT, Metric.UNSERVED)
            : Stream.of(Metric.BLOCKED, Metric.SETUP_P99, Metric.MOS, Metric.WAIT);
    return Stream.concat(times, Stream.of(Metric.ENERGY, Metric.CARBON, Metric.COST))
        .filter(informative()::contains)
        .filter(metric -> metric != rankedBy())
        .toList();
  }

  private static boolean occurs(List<Round> rounds, Metric metric) {
    return runs(rounds).anyMatch(run -> run.figures().getOrDefault(metric, 0.0) != 0);
  }

  private static Stream<RunSummary> runs(List<Round> rounds) {
    return rounds.stream().flatMap(round -> round.runs().stream());
  }
}
