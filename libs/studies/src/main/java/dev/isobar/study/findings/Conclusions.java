package dev.isobar.study.findings;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.isobar.study.findings.Difference.Verdict;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Puts a ranking into words: its answer, what that gains and costs, and what was ruled out. */
final class Conclusions {
  /** A smaller change in a figure is not worth a reader's time. */
  private static final double NOTABLE = 0.001;

  private static final int MAX_NAMED = 2;

  private final Ranking ranking;
  private final Function<Metric, Unit.Multiple> multiples;
  private final Criteria criteria;
  private final Metric metric;
  private final boolean acrossSettings;

  /** Writes each figure in its {@code multiples}, which are those of the table beside it. */
  Conclusions(Ranking ranking, Function<Metric, Unit.Multiple> multiples) {
    this.multiples = multiples;
    this.ranking = ranking;
    this.criteria = ranking.criteria();
    this.metric = ranking.metric();
    this.acrossSettings =
        ranking.setting().isEmpty() && !ranking.policies().get(0).setting().isEmpty();
  }

  List<String> sentences() {
    PolicyResults first = ranking.policies().get(0);
    if (ranking.best().isEmpty()) {
      return List.of(noAnswer(first));
    }
    return Stream.of(
            Optional.of(metric == Metric.SERVERS ? fewestServers(first) : lead(first)),
            cloudUse(first),
            asFewServers(first),
            rival(first).flatMap(rival -> tradeOff(first, rival)),
            doubt(first),
            ruledOut(first))
        .flatMap(Optional::stream)
        .toList();
  }

  private String noAnswer(PolicyResults nearest) {
    if (criteria.missed(nearest).isEmpty()) {
      return "No entry that meets the goals has a " + metric.phrase() + " to rank by.";
    }
    return "No entry meets the %s. %s%s has %s."
        .formatted(
            goals(),
            ranking.policies().size() == 1 ? "" : "The nearest, ",
            name(nearest) + (ranking.policies().size() == 1 ? "" : ","),
            misses(nearest));
  }

  private String fewestServers(PolicyResults best) {
    String count = value(best, metric);
    String servers = count + (count.equals("1") ? " server" : " servers");
    if (!acrossSettings) {
      return "%s meets the %s with %s.".formatted(best.label(), goals(), servers);
    }
    boolean implied = best.setting().values().stream().allMatch(count::equals);
    return "%s under %s%s is the fewest that meets the %s."
        .formatted(
            servers,
            best.label(),
            implied ? "" : " (" + Study.title(best.setting()) + ")",
            goals());
  }

  private Optional<String> cloudUse(PolicyResults best) {
    return best.estimate(Metric.EXTERNAL_ENERGY)
        .filter(energy -> energy.mean() > 0)
        .map(
            energy ->
                ("It sends work to external clouds, which use %s of its %s and cost %s. The goal"
                        + " external-energy<=0 rules that out.")
                    .formatted(
                        value(best, Metric.EXTERNAL_ENERGY),
                        value(best, Metric.ENERGY),
                        value(best, Metric.EXTERNAL_COST)));
  }

  private Optional<String> asFewServers(PolicyResults best) {
    List<PolicyResults> tied = metric == Metric.SERVERS ? tied(best) : List.of();
    return tied.isEmpty()
        ? Optional.empty()
        : Optional.of("As few will do under %s, but with no less energy.".formatted(names(tied)));
  }

  private String lead(PolicyResults best) {
    String value = value(best, metric) + batchWait(best);
    long eligible = ranking.policies().stream().filter(ranking::eligible).count();
    if (eligible == 1) {
      return "%s %s the %s, with %s %s."
          .formatted(
              name(best),
              ranking.policies().size() == 1 ? "meets" : "is the only entry that meets",
              goals(),
              metric.phrase(),
              value);
    }
    String among =
        eligible < ranking.policies().size() ? " among those that meet the " + goals() : "";
    String lead = "%s is best on %s%s, at %s".formatted(name(best), metric.phrase(), among, value);
    List<PolicyResults> tied = tied(best);
    if (!tied.isEmpty()) {
      return tied.stream().allMatch(other -> verdict(best, other, metric) == Verdict.SAME)
          ? lead + ", level with " + names(tied) + "."
          : "%s leads on %s%s, at %s, but these runs cannot tell it from %s."
              .formatted(name(best), metric.phrase(), among, value, names(tied));
    }
    if (best.runs().size() == 1) {
      return lead + ", in a single run.";
    }
    boolean exact =
        ranking.policies().stream()
            .flatMap(policy -> policy.estimate(metric).stream())
            .allMatch(estimate -> estimate.from() == estimate.to());
    return lead + (exact ? ", on this workload." : ", by more than noise.");
  }

  /** Calls wait next to nothing, so a mean over all jobs hides how long batch jobs do. */
  private String batchWait(PolicyResults best) {
    boolean diluted =
        (metric == Metric.WAIT || metric == Metric.WAIT_P99)
            && best.estimate(Metric.SETUP).isPresent()
            && best.estimate(Metric.BATCH_WAIT).isPresent();
    return diluted
        ? " with calls counted (batch jobs wait " + value(best, Metric.BATCH_WAIT) + " on average)"
        : "";
  }

  /** The others that meet the goals, and that the runs cannot tell from the best. */
  private List<PolicyResults> tied(PolicyResults best) {
    return others(best)
        .filter(ranking::eligible)
        .filter(
            other -> ranking.difference(best, other, metric).filter(Difference::tie).isPresent())
        .toList();
  }

  /** The baseline; or the next that meets the goals with another figure; or simply the next. */
  private Optional<PolicyResults> rival(PolicyResults best) {
    return Optional.of(ranking.reference())
        .filter(reference -> !reference.is(best))
        .or(
            () ->
                others(best)
                    .filter(ranking::eligible)
                    .filter(other -> verdict(best, other, metric) != Verdict.SAME)
                    .findFirst())
        .or(() -> others(best).findFirst());
  }

  private Optional<String> tradeOff(PolicyResults best, PolicyResults rival) {
    List<String> gains = new ArrayList<>();
    List<String> costs = new ArrayList<>();
    List<String> possibleCosts = new ArrayList<>();
    for (Metric figure : criteria.columns()) {
      Difference difference = ranking.difference(best, rival, figure).orElse(null);
      if (difference == null || difference.verdict() == Verdict.SAME) {
        continue;
      }
      double change = figure.badness(difference.size().mean());
      boolean notable = Math.abs(change) >= NOTABLE * Math.abs(rival.badness(figure));
      if ((figure == metric || notable) && !difference.tie()) {
        (change < 0 ? gains : costs).add(change(figure, best, rival));
      } else if (notable && change > 0) {
        possibleCosts.add(figure.phrase());
      }
    }
    if (gains.isEmpty() && costs.isEmpty() && possibleCosts.isEmpty()) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder("Against " + name(rival) + ", it gains ");
    text.append(gains.isEmpty() ? "nothing beyond noise." : "in " + list(gains) + ".");
    if (!costs.isEmpty()) {
      text.append(" It costs more in ").append(list(costs)).append('.');
    }
    if (!possibleCosts.isEmpty()) {
      text.append(" It trails in ").append(list(possibleCosts)).append(", but within noise.");
    } else if (costs.isEmpty()) {
      text.append(" It costs nothing in the other figures shown.");
    }
    return Optional.of(text.toString());
  }

  /** Such as "carbon (2.36 kg against 4 kg, 41% less)". */
  private String change(Metric figure, PolicyResults best, PolicyResults rival) {
    double mine = best.estimate(figure).orElseThrow().mean();
    double theirs = rival.estimate(figure).orElseThrow().mean();
    String relative = "";
    boolean amount = figure.unit() != Unit.SHARE && figure != Metric.SERVERS;
    if (amount && mine > 0 && mine < 2 * theirs) {
      double share = Math.abs(mine / theirs - 1);
      relative =
          ", "
              + (share < NOTABLE
                  ? "under 0.1"
                  : NumberFormats.plain(Math.round(1000 * share) / 10.0))
              + (mine < theirs ? "% less" : "% more");
    }
    return "%s (%s against %s%s)"
        .formatted(figure.phrase(), value(best, figure), value(rival, figure), relative);
  }

  /** Of the entries that would have won but for the goals, the one nearest to the answer. */
  private Optional<String> ruledOut(PolicyResults best) {
    List<PolicyResults> ahead =
        others(best)
            .filter(other -> other.badness(metric) < best.badness(metric))
            .sorted(comparingDouble(other -> -other.badness(metric)))
            .toList();
    return ahead.stream()
        .findFirst()
        .map(
            nearest ->
                "%s does better on %s, at %s, but is ruled out by %s.%s"
                    .formatted(
                        name(nearest),
                        metric.phrase(),
                        value(nearest, metric),
                        misses(nearest),
                        ahead.size() == 1
                            ? ""
                            : " The goals rule out %s more like it.".formatted(ahead.size() - 1)));
  }

  private Optional<String> doubt(PolicyResults best) {
    List<String> close = new ArrayList<>();
    for (Goal goal : criteria.goals()) {
      Estimate estimate = best.estimate(goal.metric()).orElse(null);
      if (estimate != null && !(goal.metBy(estimate.from()) && goal.metBy(estimate.to()))) {
        close.add(goal.phrase());
      }
    }
    return close.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Its mean meets %s, but its interval does not: more --seeds may settle that."
                .formatted(list(close)));
  }

  private String misses(PolicyResults policy) {
    return list(
        criteria.missed(policy).stream()
            .map(
                goal ->
                    "%s %s (goal: %s)"
                        .formatted(
                            goal.metric().phrase(),
                            value(policy, goal.metric()),
                            goal.bound(multiples.apply(goal.metric()))))
            .toList());
  }

  private String goals() {
    return criteria.stated().size() == 1 ? "goal" : "goals";
  }

  private Verdict verdict(PolicyResults one, PolicyResults other, Metric figure) {
    return ranking.difference(one, other, figure).map(Difference::verdict).orElse(Verdict.UNTESTED);
  }

  private Stream<PolicyResults> others(PolicyResults best) {
    return ranking.policies().stream().filter(other -> !other.is(best));
  }

  private String name(PolicyResults policy) {
    return acrossSettings ? policy.name() : policy.label();
  }

  private String names(List<PolicyResults> policies) {
    return policies.size() > MAX_NAMED
        ? policies.size() + " other entries"
        : list(policies.stream().map(this::name).toList());
  }

  private String value(PolicyResults policy, Metric figure) {
    return policy
        .estimate(figure)
        .map(one -> multiples.apply(figure).format(one.mean()))
        .orElse("unknown");
  }

  private static String list(List<String> items) {
    int last = items.size() - 1;
    return last == 0
        ? items.get(0)
        : items.stream().limit(last).collect(joining(", ", "", " and " + items.get(last)));
  }
}
