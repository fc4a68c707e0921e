package dev.isobar.study.size;

import static java.util.Comparator.comparingDouble;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.study.ParallelRuns;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The calls that each origin offers in each hour, averaged over a few seeds. Nothing is simulated.
 */
final class OfferedTraffic {
  private static final long JOBS_READ = 4_000_000;
  private static final int MAX_SEEDS = 200;

  /** Even among thousands of hours, chance hardly ever gives this many standard deviations. */
  private static final double MAX_DEVIATIONS = 5;

  /** Sums over all the seeds, by origin; the last entry is for calls that have none. */
  private static final class Hour {
    final double[] calls;
    final double[] erlangs;
    final double[] squares;

    Hour(int origins) {
      calls = new double[origins];
      erlangs = new double[origins];
      squares = new double[origins];
    }
  }

  private final int sites;
  private final Hour emptyHour;
  private final BatchWork batch;
  private final Long2ObjectMap<Hour> hours = new Long2ObjectOpenHashMap<>();
  private int seeds;
  private long jobs;
  private double callCores;

  private long firstHour;
  private long lastHour = Long.MAX_VALUE;

  private OfferedTraffic(int sites) {
    this.sites = sites;
    this.emptyHour = new Hour(sites + 1);
    this.batch = new BatchWork(sites);
  }

  static OfferedTraffic of(Scenario scenario) {
    OfferedTraffic traffic = read(scenario, scenario.seed());
    if (traffic.hours.isEmpty()) {
      throw new BadInput(
          "size needs calls (kind: voip), and none arrives within the measured span");
    }
    long seeds =
        scenario.workload().variesWithSeed() ? Math.min(MAX_SEEDS, JOBS_READ / traffic.jobs) : 1;
    ParallelRuns.each(
        LongStream.range(1, seeds).boxed().toList(),
        later -> read(scenario, scenario.seed() + later),
        traffic::add);
    return traffic;
  }

  /** Of one seed, measured or not. */
  long jobs() {
    return jobs / seeds;
  }

  /** Measured or not. */
  BatchWork batch() {
    return batch;
  }

  /** In millionths of a core. */
  long meanCallCores() {
    double calls = hours.values().stream().flatMapToDouble(hour -> Arrays.stream(hour.calls)).sum();
    return Math.round(callCores / calls);
  }

  /** The mean number of one site's calls that would be in progress in its busiest hour. */
  double peakErlangs(int site) {
    return erlangs(top(1, hour -> erlangs(hour, site)).get(0), site);
  }

  /** How many calls of the mean size one server carries. */
  long linesPerServer(Site site) {
    return Math.min(
        site.limits().callsPerServer(),
        site.serverCallCapacity() / site.footprint(JobKind.VOIP, meanCallCores()));
  }

  /** How many calls arrive in these hours; at least 1. */
  double calls(Set<Long> within) {
    double sum =
        within.stream()
            .flatMapToDouble(
                hour -> Arrays.stream(hours.getOrDefault((long) hour, emptyHour).calls))
            .sum();
    return Math.max(1, sum / seeds);
  }

  /** The hour in which all origins together offer the most. */
  long peakHour() {
    return top(1, this::erlangs).get(0);
  }

  /** The fewest calls that any origin with calls makes in its busiest hour. */
  double minPeakCalls() {
    return IntStream.rangeClosed(0, sites)
            .mapToDouble(
                origin ->
                    hours.values().stream().mapToDouble(hour -> hour.calls[origin]).max().orElse(0))
            .filter(calls -> calls > 0)
            .min()
            .orElseThrow()
        / seeds;
  }

  /** So many of each origin's busiest hours, and of the federation's. */
  Set<Long> busiestHours(int count) {
    Set<Long> busiest = new TreeSet<>(top(count, this::erlangs));
    IntStream.range(0, sites)
        .forEach(site -> busiest.addAll(top(count, hour -> erlangs(hour, site))));
    return busiest;
  }

  /** The whole hours of the run, if in all of them each origin offers the same, but for chance. */
  Optional<Span> steadyHours() {
    if (lastHour - firstHour < 3) {
      return Optional.empty();
    }
    List<Hour> between =
        LongStream.range(firstHour + 1, lastHour)
            .mapToObj(hour -> hours.getOrDefault(hour, emptyHour))
            .toList();
    return IntStream.rangeClosed(0, sites).allMatch(origin -> steady(between, origin))
        ? Optional.of(new Span((firstHour + 1) * Time.HOUR, lastHour * Time.HOUR))
        : Optional.empty();
  }

  /** The variance of a Poisson sum is the sum of its terms' squares. */
  private static boolean steady(List<Hour> between, int origin) {
    double mean =
        between.stream().mapToDouble(hour -> hour.erlangs[origin]).average().orElseThrow();
    double variance =
        between.stream().mapToDouble(hour -> hour.squares[origin]).average().orElseThrow();
    return between.stream()
        .allMatch(
            hour -> Math.abs(hour.erlangs[origin] - mean) <= MAX_DEVIATIONS * Math.sqrt(variance));
  }

  private double erlangs(long hour) {
    return Arrays.stream(hours.get(hour).erlangs).sum() / seeds;
  }

  private double erlangs(long hour, int site) {
    double[] erlangs = hours.get(hour).erlangs;
    return (erlangs[site] + erlangs[sites] / sites) / seeds;
  }

  private List<Long> top(int count, LongToDoubleFunction load) {
    return hours
        .keySet()
        .longStream()
        .sorted()
        .boxed()
        .sorted(comparingDouble(hour -> -load.applyAsDouble(hour)))
        .limit(count)
        .toList();
  }

  private static OfferedTraffic read(Scenario scenario, long seed) {
    OfferedTraffic traffic = new OfferedTraffic(scenario.federation().size());
    Span measure = scenario.federation().rules().measure();
    traffic.seeds = 1;
    try (JobStream jobs = scenario.workload().open(seed)) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        traffic.jobs++;
        if (job.kind() == JobKind.BATCH) {
          traffic.batch.add(job);
        } else if (measure.contains(job.arrival())) {
          traffic.addCall(job);
        }
      }
    }
    return traffic;
  }

  private void addCall(Job call) {
    lastHour = call.arrival() / Time.HOUR;
    firstHour = hours.isEmpty() ? lastHour : firstHour;
    Hour hour = hour(lastHour);
    int origin = call.origin() == Job.NO_ORIGIN ? sites : call.origin();
    double erlangs = (double) call.duration() / Time.HOUR;
    hour.calls[origin]++;
    hour.erlangs[origin] += erlangs;
    hour.squares[origin] += erlangs * erlangs;
    callCores += (double) call.cores();
  }

  private void add(OfferedTraffic other) {
    seeds += other.seeds;
    jobs += other.jobs;
    callCores += other.callCores;
    batch.add(other.batch);
    firstHour = Math.max(firstHour, other.firstHour);
    lastHour = Math.min(lastHour, other.lastHour);
    for (Long2ObjectMap.Entry<Hour> more : other.hours.long2ObjectEntrySet()) {
      Hour hour = hour(more.getLongKey());
      for (int origin = 0; origin <= sites; origin++) {
        hour.calls[origin] += more.getValue().calls[origin];
        hour.erlangs[origin] += more.getValue().erlangs[origin];
        hour.squares[origin] += more.getValue().squares[origin];
      }
    }
  }

  private Hour hour(long hour) {
    return hours.computeIfAbsent(hour, unused -> new Hour(sites + 1));
  }
}
