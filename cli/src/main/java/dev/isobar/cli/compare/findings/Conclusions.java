package dev.isobar.cli.compare.findings;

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
    return Stream.of(Optional.of(lead(best)), frugalLeader(best), frugal(best), shirking(best))
        .flatMap(Optional::stream)
        .toList();
  }

  private String lead(PolicyResults best) {
    String value = metric.unit().format(best.interval(metric).orElseThrow().mean());
    if (ranking.standings().size() == 1) {
      return "%s, for %s: %s.".formatted(metric.title(), best.label(), value);
    }
    if (leaders.size() == ranking.standings().size()) {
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

  private Optional<String> frugalLeader(PolicyResults best) {
    PolicyResults frugal = leastEnergy(leaders);
    return frugal.index() == leastEnergy(ranking.standings()).index()
        ? Optional.empty()
        : saving(frugal, best, "of these");
  }

  private Optional<String> frugal(PolicyResults best) {
    PolicyResults frugal = leastEnergy(ranking.standings());
    List<PolicyResults> rest =
        ranking.standings().stream().filter(other -> other.index() != frugal.index()).toList();
    if (rest.isEmpty()) {
      return Optional.empty();
    }
    return saving(frugal, frugal.index() == best.index() ? leastEnergy(rest) : best, "of all");
  }

  private Optional<String> saving(PolicyResults frugal, PolicyResults rival, String among) {
    if (frugal.minus(rival, Metric.ENERGY).orElseThrow().tie()) {
      return Optional.empty();
    }
    double saved = 1 - frugal.badness(Metric.ENERGY) / rival.badness(Metric.ENERGY);
    double shortfall = 1 - frugal.work() / rival.work();
    return Optional.of(
        "%s uses the least energy %s, %s less than %s"
                .formatted(frugal.label(), among, NumberFormats.percent(saved), rival.label())
            + (shortfall > NOTABLE_SHORTFALL
                ? ", but does "
                    + NumberFormats.percent(shortfall)
                    + " less work within the metered span."
                : "."));
  }

  /** Losing jobs, or putting them off, flatters both times and energy. */
  private Optional<String> shirking(PolicyResults best) {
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
        Collections.max(ranking.standings(), comparingDouble(PolicyResults::work));
    double shortfall = 1 - best.work() / busiest.work();
    return metric.unit() != Unit.SECONDS && shortfall > NOTABLE_SHORTFALL
        ? Optional.of(
            "Beware: %s does %s less work than %s within the metered span."
                .formatted(best.label(), NumberFormats.percent(shortfall), busiest.label()))
        : Optional.empty();
  }

  private static PolicyResults leastEnergy(List<PolicyResults> standings) {
    return Collections.min(standings, comparingDouble(standing -> standing.badness(Metric.ENERGY)));
  }
}
