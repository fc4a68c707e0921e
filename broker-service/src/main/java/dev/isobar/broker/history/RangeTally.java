package dev.isobar.broker.history;

import dev.isobar.broker.ledger.Places;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.result.FederationHistory;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.result.Tally;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The totals of the stored jobs of one range. Each counts in the federation in which it ended. */
final class RangeTally {
  private final Places places;
  private final Span range;
  private final FederationHistory history;
  private final IdentityHashMap<Federation, Tally> ended = new IdentityHashMap<>();
  private long unfinished;
  private double unfinishedWork;

  RangeTally(Places places, Span range) {
    this.places = places;
    this.range = range;
    this.history =
        new FederationHistory(
            measuring(places.history().present()),
            places.history().earlier().stream()
                .filter(period -> period.until() >= range.from())
                .toList());
  }

  /** The present sites, and then those that have been removed since the range began. */
  List<Site> sites() {
    return history.sites();
  }

  /** Of a job that arrived earlier, only what it was charged and used within the range counts. */
  void add(JobStatus job) {
    if (job.state().isEnd()) {
      Federation then = places.federationOf(job);
      ended
          .computeIfAbsent(then, key -> new Tally(measuring(then)))
          .add(places.outcomeIn(then, job));
    } else if (range.contains(job.job().arrival())) {
      unfinished++;
      unfinishedWork += job.job().openEnded() ? 0 : job.job().coreSeconds();
    }
  }

  /** {@code meters} are those of {@link #sites}. */
  Result result(Results.Heading heading, List<Results.Metered> meters, long messages) {
    Tally total = new Tally(history);
    Stream.concat(
            history.earlier().stream().map(FederationHistory.Period::federation),
            Stream.of(places.history().present()))
        .forEach(then -> addTo(total, then));
    return Results.of(
        heading,
        total,
        new Results.Unfinished(unfinished, unfinishedWork, false),
        meters,
        messages);
  }

  private void addTo(Tally total, Federation then) {
    Tally part = ended.get(then);
    if (part == null) {
      return;
    }
    List<String> names = sites().stream().map(Site::name).toList();
    Federation present = history.present();
    total.add(
        part.save(),
        site -> names.indexOf(then.placeName(site)),
        cloud -> {
          int place = present.placeOf(then.placeName(cloud));
          return place < present.size() ? -1 : place;
        });
  }

  private Federation measuring(Federation federation) {
    return federation.withRules(federation.rules().withMeasure(range));
  }
}
