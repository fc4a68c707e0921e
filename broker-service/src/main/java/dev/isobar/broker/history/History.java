package dev.isobar.broker.history;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.ledger.HistoryReader;
import dev.isobar.broker.ledger.LedgerReader;
import dev.isobar.broker.ledger.Places;
import dev.isobar.broker.ledger.Sample;
import dev.isobar.broker.overview.Overview;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.text.Csv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's past as of one moment. It reads beside the broker's thread, and never waits for it.
 */
public final class History {
  private final HistoryReader reader;
  private final Places places;
  private final Federation federation;
  private final Overview present;

  public History(LedgerReader ledger, Overview present) {
    this.reader = ledger.history();
    this.places = ledger.places();
    this.federation = places.history().present();
    this.present = present;
  }

  /**
   * A range that has begun and is retained, cut at the present. Throws {@link InvalidField} for any
   * other.
   *
   * @param from null for the earliest time that is retained
   * @param to null for the present
   */
  public Span range(@Nullable Long from, @Nullable Long to) {
    long since = reader.retainedSince();
    long start = requireNonNullElse(from, since);
    // A job may have arrived in this very instant.
    long now = present.time() + 1;
    InvalidField.require(
        to == null || to > requireNonNullElse(from, 0L), "to", "must be later than from");
    InvalidField.require(
        start < now, "from", "must be before the present, which is " + seconds(present.time()));
    requireRetained("from", start >= since, since);
    requireRetained("to", to == null || to > since, since);
    return new Span(start, to == null ? now : Math.min(to, now));
  }

  public long retainedSince() {
    return reader.retainedSince();
  }

  /** How many jobs arrived in a range. It reads none of them. */
  public long count(Span range) {
    return reader.serials(range).count();
  }

  /**
   * Hands over the jobs that arrived in a range, in order, with their real lengths. They wait for
   * no job from outside it.
   */
  public void arrivals(Span range, Consumer<Job> take) {
    HistoryReader.Serials serials = reader.serials(range);
    RealLengths lengths = lengths(range);
    IdsInRange inRange = new IdsInRange(reader, serials);
    reader.read(
        serials,
        stored -> {
          take.accept(after(lengths.of(stored), inRange::contains));
          inRange.add(stored.job().id());
        });
    requireStillRetained(range);
  }

  /**
   * The same, behind what was left of the jobs that were open when the range began. Those arrive at
   * its start.
   */
  public void work(Span range, Consumer<Job> take) {
    RealLengths lengths = lengths(range);
    reader.readOpenAt(
        range.from(),
        stored -> take.accept(lengths.leftAt(range.from(), stored).withArrival(range.from())));
    reader.read(reader.serials(range), stored -> take.accept(lengths.of(stored)));
  }

  /** The same job, waiting only for those of its predecessors that are {@code kept}. */
  public static Job after(Job job, Predicate<String> kept) {
    if (job.options().after().isEmpty()) {
      return job;
    }
    Map<String, Double> parents = new HashMap<>(job.options().after());
    parents.keySet().removeIf(kept.negate());
    return job.withOptions(job.options().toBuilder().after(parents).build());
  }

  /** Whether the meters are known from this time on. If not, a result has 0 for all they give. */
  public boolean meteredFrom(long time) {
    return metersAt(time).known();
  }

  /** The last sample up to a time, or else the first of all. */
  public Sample sampleAt(long time) {
    return metersAt(time).nearest();
  }

  public boolean policyChangedIn(Span range) {
    Sample end = range.to() > present.time() ? present.sample() : sampleAt(range.to() - 1);
    return sampleAt(range.from()).policyChanges() != end.policyChanges();
  }

  public boolean federationChangedSince(long time) {
    return places.history().earlier().stream().anyMatch(period -> period.until() > time);
  }

  /** The result of a range, as a simulation that measured it would give it. */
  public Result result(Span range) {
    RangeTally jobs = new RangeTally(places, range);
    reader.readOpenAt(range.from(), jobs::add);
    reader.read(reader.serials(range), jobs::add);
    MeterHistory start = metersAt(range.from());
    MeterHistory end = metersAt(range.to());
    requireStillRetained(range);
    Map<String, Double> counters = new TreeMap<>();
    for (String name : present.result().counters().keySet()) {
      ToDoubleFunction<Sample> counter = sample -> sample.counters().getOrDefault(name, 0.0);
      counters.put(name, end.count(counter) - start.count(counter));
    }
    List<Results.Metered> sites = new ArrayList<>();
    for (Site site : jobs.sites()) {
      Consumption used = end.used(site.name()).plus(start.used(site.name()).times(-1));
      // Samples have the policy's counters only as sums, and the result sums the sites'.
      sites.add(
          new Results.Metered(
              new Usage(used, used, 0, sites.isEmpty() ? counters : Map.of()), range.to()));
    }
    Result whole = present.result();
    return jobs.result(
        new Results.Heading(whole.scenario(), whole.policy(), whole.powerPolicy(), whole.seed()),
        sites,
        Math.round(
            end.count(sample -> (double) sample.messages())
                - start.count(sample -> (double) sample.messages())));
  }

  private RealLengths lengths(Span range) {
    return new RealLengths(federation, present.time(), reader, range);
  }

  private MeterHistory metersAt(long time) {
    List<Sample> samples = new ArrayList<>(reader.samplesAround(time));
    Sample now = present.sample();
    samples.removeIf(sample -> sample.at() >= now.at());
    samples.add(now);
    return new MeterHistory(time, samples);
  }

  private void requireStillRetained(Span range) {
    long since = reader.retainedSince();
    requireRetained("from", range.from() >= since, since);
  }

  private static void requireRetained(String field, boolean retained, long since) {
    InvalidField.require(
        retained,
        field,
        "is too early: the ledger is whole from "
            + seconds(since)
            + " on, and ISOBAR_RETENTION has deleted some of what came before");
  }

  private static String seconds(long time) {
    return Csv.seconds(time).stripTrailingZeros().toPlainString();
  }
}
