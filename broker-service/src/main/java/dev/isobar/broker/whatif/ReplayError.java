package dev.isobar.broker.whatif;

import dev.isobar.client.WhatIfResponse;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far the replay of the policy in force is from what really happened. */
final class ReplayError {
  private record Pair(Metric metric, double replayed, double real) {
    @Nullable Double share() {
      return real == 0 ? null : (replayed - real) / Math.abs(real);
    }

    String inWords(Unit.Multiple multiple) {
      Double share = share();
      String start = multiple.format(replayed) + ", ";
      String end = " the real " + multiple.format(real) + ".";
      if (share == null) {
        return start + "against" + end;
      }
      double percent = Math.round(1000 * Math.abs(share)) / 10.0;
      return percent == 0
          ? start + "within 0.1% of" + end
          : start
              + NumberFormats.plain(percent)
              + (share < 0 ? "% less than" : "% more than")
              + end;
    }
  }

  private final Ranking ranking;
  private final PolicyResults inForce;
  private final Function<Metric, @Nullable Double> real;

  ReplayError(Ranking ranking, String labelInForce, Function<Metric, @Nullable Double> real) {
    this.ranking = ranking;
    this.inForce = ranking.policy(labelInForce);
    this.real = real;
  }

  WhatIfResponse.Replay report(boolean policyChanged, boolean federationChanged) {
    Optional<Pair> energy = pair(Metric.ENERGY).filter(pair -> pair.real() != 0);
    Optional<Pair> ranked = pair(ranking.metric());
    List<String> sentences = new ArrayList<>();
    sentences.add("The replay of %s, which is in force, used".formatted(inForce.label()));
    sentences.add(
        energy
            .map(this::inWords)
            .orElse(
                ranking
                        .multiple(Metric.ENERGY)
                        .format(inForce.estimate(Metric.ENERGY).orElseThrow().mean())
                    + ". The ledger has no real energy of this range to check that against."));
    if (ranking.metric() != Metric.ENERGY) {
      sentences.add(
          ranked
              .map(pair -> "In " + pair.metric().phrase() + " it had " + inWords(pair))
              .orElse("Its error in " + ranking.metric().phrase() + " is not known."));
    }
    pair(Metric.LOST)
        .filter(lost -> ranking.metric() != Metric.LOST)
        .map(
            lost ->
                Stream.of(lost.replayed(), lost.real()).map(Metric.LOST.unit()::format).toList())
        .filter(shares -> !shares.get(0).equals(shares.get(1)))
        .map(
            shares ->
                "It lost %s of the calls, against the real %s."
                    .formatted(shares.get(0), shares.get(1)))
        .ifPresent(sentences::add);
    Optional<String> doubt = ranked.flatMap(this::doubt);
    doubt.ifPresent(sentences::add);
    if (federationChanged) {
      sentences.add(
          "The federation has changed since the range began, and the replay has its present servers and prices, so the two need not agree.");
    }
    if (policyChanged) {
      sentences.add(
          "The policy was changed during the time that is replayed, so the two need not agree.");
    }
    return new WhatIfResponse.Replay(
        inForce.label(),
        energy.map(Pair::share).orElse(null),
        ranked.map(Pair::share).orElse(null),
        doubt.isPresent(),
        policyChanged,
        federationChanged,
        String.join(" ", sentences));
  }

  /** Names a policy that the winner leads by less than the error, the one in force if it is one. */
  private Optional<String> doubt(Pair ranked) {
    Metric metric = ranked.metric();
    double error = Math.abs(ranked.replayed() - ranked.real());
    return ranking
        .best()
        .flatMap(
            best ->
                Stream.concat(Stream.of(inForce), ranking.policies().stream())
                    .filter(other -> !other.label().equals(best.label()) && ranking.eligible(other))
                    .filter(other -> Math.abs(mean(other, metric) - mean(best, metric)) < error)
                    .findFirst()
                    .map(
                        other ->
                            "The lead of %s over %s is smaller than the replay's error in %s, so it may not be real."
                                .formatted(best.label(), other.label(), metric.phrase())));
  }

  private String inWords(Pair pair) {
    return pair.inWords(ranking.multiple(pair.metric()));
  }

  private Optional<Pair> pair(Metric metric) {
    Double had = real.apply(metric);
    return had == null
        ? Optional.empty()
        : inForce.estimate(metric).map(replayed -> new Pair(metric, replayed.mean(), had));
  }

  private static double mean(PolicyResults policy, Metric metric) {
    return policy.estimate(metric).map(Estimate::mean).orElseThrow();
  }
}
