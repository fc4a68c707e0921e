package dev.isobar.study.findings;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.isobar.text.NumberFormats;
import dev.isobar.text.Unit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a ranking into words, with what might make its winner the wrong choice. */
final class Conclusions {
  private static final double NOTABLE_SHORTFALL = 0.01;

  private final Ranking ranking;
  private final Metric metric;
  private final List<PolicyResults> leaders;

  Conclusions(Ranking ranking) {
    this.ranking = ranking;
    this.metric = ranking.metric();
    this.leaders = ranking.leaders(metric);
  }

  List<String> sentences() {
    if (leaders.isEmpty()) {
      return List.of("No run has a " + metric.phrase() + " to rank by.");
    }
    PolicyResults best = leaders.get(0);
    return Stream.of(
            Optional.of(lead(best)),
            savingAmongLeaders(best),
            savingAmongAll(best),
            lessService(best))
        .flatMap(Optional::stream)
        .toList();
  }

  private String lead(PolicyResults best) {
    String value = metric.unit().format(best.interval(metric).orElseThrow().mean());
    if (ranking.policies().size() == 1) {
      return "%s, for %s: %s.".formatted(metric.title(), best.label(), value);
    }
    if (leaders.size() == ranking.policies().size()) {
      return "These runs cannot tell the policies apart on %s: the best has %s."
          .formatted(metric.phrase(), value);
    }
    String lead = "%s is best on %s, at %s".formatted(best.label(), metric.phrase(), value);
    if (leaders.size() > 1) {
      String tied = leaders.stream().skip(1).map(PolicyResults::label).collect(joining(", "));
      return lead + ", but these runs cannot tell it from " + tied + ".";
    }
    return lead + (ranking.rounds().size() == 1 ? ", in a single run." : ", by more than noise.");
  }

  private Optional<String> savingAmongLeaders(PolicyResults best) {
    PolicyResults saver = leastEnergy(leaders);
    return saver.index() == leastEnergy(ranking.policies()).index()
        ? Optional.empty()
        : saving(saver, best, "of these");
  }

  private Optional<String> savingAmongAll(PolicyResults best) {
    PolicyResults saver = leastEnergy(ranking.policies());
    List<PolicyResults> rest =
        ranking.policies().stream().filter(other -> other.index() != saver.index()).toList();
    if (rest.isEmpty()) {
      return Optional.empty();
    }
    return saving(saver, saver.index() == best.index() ? leastEnergy(rest) : best, "of all");
  }

  private Optional<String> saving(PolicyResults saver, PolicyResults other, String among) {
    if (saver.minus(other, Metric.ENERGY).orElseThrow().tie()) {
      return Optional.empty();
    }
    double saved = 1 - saver.badness(Metric.ENERGY) / other.badness(Metric.ENERGY);
    double shortfall = 1 - saver.work() / other.work();
    return Optional.of(
        "%s uses the least energy %s, %s less than %s"
                .formatted(saver.label(), among, NumberFormats.percent(saved), other.label())
            + (shortfall > NOTABLE_SHORTFALL
                ? ", but does "
                    + NumberFormats.percent(shortfall)
                    + " less work within the metered span."
                : "."));
  }

  /** Losing jobs, or putting them off, lowers both times and energy. */
  private Optional<String> lessService(PolicyResults best) {
    List<PolicyResults> serving = ranking.leaders(Metric.UNSERVED);
    if (metric.unit() != Unit.SHARE && !serving.contains(best)) {
      return Optional.of(
          "Beware: %s leaves more jobs uncompleted (%s) than %s does, and times leave those out."
              .formatted(
                  best.label(),
                  NumberFormats.percent(best.badness(Metric.UNSERVED)),
                  serving.get(0).label()));
    }
    PolicyResults busiest =
        Collections.max(ranking.policies(), comparingDouble(PolicyResults::work));
    double shortfall = 1 - best.work() / busiest.work();
    return metric.unit() != Unit.SECONDS && shortfall > NOTABLE_SHORTFALL
        ? Optional.of(
            "Beware: %s does %s less work than %s within the metered span."
                .formatted(best.label(), NumberFormats.percent(shortfall), busiest.label()))
        : Optional.empty();
  }

  private static PolicyResults leastEnergy(List<PolicyResults> policies) {
    return Collections.min(policies, comparingDouble(policy -> policy.badness(Metric.ENERGY)));
  }
}
