package dev.isobar.study.findings;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.isobar.core.model.BadInput;
import dev.isobar.simulator.floor.Floor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A finished comparison.
 *
 * @param figures which of them the runs have, and which are worth showing
 * @param overall every entry at every setting; with no sweep, the only ranking
 * @param rankings one for each setting
 */
public record Findings(
    Study study,
    StudyFigures figures,
    Ranking overall,
    List<Ranking> rankings,
    List<String> notes) {

  /** Ranks a study's rounds, which come in its order. */
  public static Findings of(Study study, List<Round> rounds, Question question) {
    question.check(study);
    rounds.forEach(question::check);
    StudyFigures figures = new StudyFigures(rounds);
    if (!figures.available().contains(Metric.UNSERVED)) {
      throw new BadInput("no job arrives within the measured span, so there is nothing to compare");
    }
    Criteria criteria = figures.criteria(question);
    int settings = study.settings().size();
    List<Ranking> rankings = new ArrayList<>();
    List<PolicyResults> all = new ArrayList<>();
    for (int index = 0; index < settings; index++) {
      Map<String, String> setting = study.settings().get(index);
      List<Round> own =
          rounds.subList(index * study.replications(), (index + 1) * study.replications());
      List<PolicyResults> policies = results(study, setting, own);
      all.addAll(policies);
      rankings.add(
          new Ranking(criteria, setting, own, policies, settings * pairs(policies.size())));
    }
    Ranking overall =
        study.sweptPaths().isEmpty()
            ? rankings.get(0)
            : new Ranking(criteria, Map.of(), rounds, all, pairs(all.size()));
    return new Findings(study, figures, overall, List.copyOf(rankings), notes(study, rounds));
  }

  /** The best entry and setting of the whole study. Empty if none meets the goals. */
  public Optional<PolicyResults> answer() {
    return overall.best();
  }

  /** The answer in a sentence, and then what it gains and costs. */
  public List<String> conclusions() {
    return overall.conclusions();
  }

  /** The rankings by their swept values: ascending if those are numbers or times. */
  public List<Ranking> sortedRankings() {
    Comparator<Ranking> order = Comparator.comparingInt(ranking -> 0);
    for (String path : study.sweptPaths()) {
      List<String> values =
          SweptValues.sorted(
              study.settings().stream().map(one -> one.getOrDefault(path, "")).distinct().toList());
      order = order.thenComparingInt(ranking -> values.indexOf(ranking.setting().get(path)));
    }
    return rankings.stream().sorted(order).toList();
  }

  public Criteria criteria() {
    return overall.criteria();
  }

  public Metric rankedBy() {
    return overall.metric();
  }

  /** The best is picked after the runs, so any two entries may be the ones compared. */
  private static long pairs(long entries) {
    return Math.max(1, entries * (entries - 1) / 2);
  }

  private static List<PolicyResults> results(
      Study study, Map<String, String> setting, List<Round> rounds) {
    return IntStream.range(0, study.entries().size())
        .mapToObj(
            index ->
                new PolicyResults(
                    index,
                    study.entries().get(index).label(),
                    setting,
                    rounds.stream().map(round -> round.runs().get(index)).toList()))
        .toList();
  }

  private static List<String> notes(Study study, List<Round> rounds) {
    List<String> notes = new ArrayList<>(study.notes());
    rounds.stream()
        .flatMap(round -> round.notes().stream())
        .collect(groupingBy(note -> note, LinkedHashMap::new, counting()))
        .forEach(
            (note, count) ->
                notes.add(
                    count == rounds.size()
                        ? note
                        : "On %s of %s workloads: %s".formatted(count, rounds.size(), note)));
    notes.add(Floor.SUMMARY);
    return notes;
  }
}
