package dev.isobar.broker.metrics;

import static java.util.Objects.requireNonNull;

import dev.isobar.broker.ledger.Change;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts and times jobs as their changes are committed. Every series starts at 0. */
final class JobMetrics {
  private static final double[] SETUP_BUCKETS = {
    0.001, 0.0025, 0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10, 30,
    60
  };
  private static final double[] JOB_BUCKETS = {
    0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600,
    14_400, 86_400
  };
  private static final double[] MOS_BUCKETS = {
    2.6, 3.1, 3.6, 3.8, 4.0, 4.1, 4.2, 4.3, 4.35, 4.4, 4.5
  };

  private record OfKind(
      Counter submitted,
      Map<JobState, Counter> ended,
      DistributionSummary waits,
      DistributionSummary flows) {}

  private record OfPlace(
      List<OfKind> kinds,
      DistributionSummary setups,
      DistributionSummary scores,
      Counter expired,
      Counter migrations,
      Counter cost) {}

  private final MeterRegistry registry;
  private final Federation federation;
  private final List<OfPlace> places;

  JobMetrics(MeterRegistry registry, Federation federation) {
    this.registry = registry;
    this.federation = federation;
    this.places =
        IntStream.range(0, federation.places())
            .mapToObj(place -> ofPlace(Tags.of("site", federation.placeName(place))))
            .toList();
  }

  void count(Change change) {
    JobStatus job = change.after();
    OfPlace place = places.get(job.site() < 0 ? job.home() : job.site());
    OfKind kind = place.kinds().get(job.job().kind().ordinal());
    if (change.before() == null) {
      kind.submitted().increment();
    }
    if (change.firstStart()) {
      started(job, place, kind);
    }
    if (change.left() >= 0 && job.site() >= 0 && job.site() < federation.size()) {
      place.migrations().increment();
    }
    if (job.state().isEnd()) {
      requireNonNull(kind.ended().get(job.state())).increment();
      place.cost().increment(job.progress().cost());
    }
    if (job.state() == JobState.COMPLETED) {
      kind.flows().record(Time.toSeconds(job.outcome().flow()));
      place.expired().increment(job.outcome().expired() ? 1 : 0);
    }
  }

  private void started(JobStatus job, OfPlace place, OfKind kind) {
    double wait = Time.toSeconds(job.outcome().waitTime());
    kind.waits().record(wait);
    if (job.job().kind() == JobKind.VOIP && job.site() >= 0) {
      place.setups().record(wait);
    }
    if (job.outcome().rated()) {
      place.scores().record(Codec.mos(job.outcome().rating(federation)));
    }
  }

  private OfPlace ofPlace(Tags site) {
    return new OfPlace(
        Arrays.stream(JobKind.values())
            .map(kind -> ofKind(site.and("kind", Labels.of(kind))))
            .toList(),
        histogram(
            "isobar.call.setup.seconds", "From a call's arrival to its start", site, SETUP_BUCKETS),
        histogram(
            "isobar.call.mos",
            "The mean opinion score of each call that starts",
            site,
            MOS_BUCKETS),
        counter("isobar.calls.expired", "Calls that completed because their lease ran out", site),
        counter("isobar.migrations", "Jobs that moved to this site from another", site),
        counter("isobar.job.cost", "What ended jobs were charged for running", site));
  }

  private OfKind ofKind(Tags tags) {
    Map<JobState, Counter> ended = new EnumMap<>(JobState.class);
    for (JobState state : JobState.values()) {
      if (state.isEnd()) {
        ended.put(
            state,
            counter(
                "isobar.jobs.ended",
                "Jobs by their end state",
                tags.and("state", Labels.of(state))));
      }
    }
    return new OfKind(
        counter("isobar.jobs.submitted", "Jobs taken in, by their home site", tags),
        ended,
        histogram(
            "isobar.job.wait.seconds",
            "From a job's arrival to its first start",
            tags,
            JOB_BUCKETS),
        histogram(
            "isobar.job.flow.seconds",
            "From a job's arrival to its completion",
            tags,
            JOB_BUCKETS));
  }

  private Counter counter(String name, String description, Tags tags) {
    return Counter.builder(name).description(description).tags(tags).register(registry);
  }

  private DistributionSummary histogram(
      String name, String description, Tags tags, double[] buckets) {
    return DistributionSummary.builder(name)
        .description(description)
        .tags(tags)
        .serviceLevelObjectives(buckets)
        .register(registry);
  }
}
