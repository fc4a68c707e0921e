package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.arrivals;
import static dev.isobar.scenario.Scenarios.durations;
import static dev.isobar.scenario.Scenarios.generated;
import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          60s                                              | 60 | 0
          {distribution: exponential, mean: 1m}            | 60 | 60
          {distribution: uniform, min: 30, max: 90}        | 60 | 17.32
          {distribution: lognormal, mean: 60, sigma: 0.5}  | 60 | 31.98
          {distribution: choice, values: [30s, 90s]}       | 60 | 30
          {distribution: exponential, mean: 60, max: 60}   | 37.93 | 21.54
          """)
  void durationsHaveTheMeanAndDeviationOfTheirDistribution(
      String spread, double mean, double deviation) {
    List<Double> drawn = durations(generated("count: 50000, duration: " + spread));
    double average = drawn.stream().mapToDouble(value -> value).average().orElseThrow();
    double variance =
        drawn.stream().mapToDouble(value -> Math.pow(value - average, 2)).average().orElseThrow();
    assertThat(average).isCloseTo(mean, withinPercentage(2));
    assertThat(Math.sqrt(variance)).isCloseTo(deviation, withinPercentage(2));
  }

  @Test
  void poissonArrivalsKeepTheirRateAndStopAtTheFirstLimit() {
    List<Double> arrivals =
        arrivals(generated("ratePerSecond: 4, from: 100s, until: 10100s, duration: 1"));
    assertThat(arrivals)
        .isSorted()
        .hasSizeBetween(39_400, 40_600)
        .allMatch(time -> time >= 100 && time < 10_100);
    long longGaps =
        IntStream.range(1, arrivals.size())
            .filter(i -> arrivals.get(i) - arrivals.get(i - 1) > 0.25)
            .count();
    assertThat((double) longGaps / arrivals.size()).isCloseTo(Math.exp(-1), within(0.01));
    assertThat(jobs(generated("ratePerSecond: 4, count: 7, until: 1h, duration: 1"))).hasSize(7);
  }

  @Test
  void aProfileShapesTheDayInLocalTimeAndKeepsTheMeanRate() {
    int[] perQuarter = new int[4];
    for (Job job :
        jobs(
            generated(
                "ratePerSecond: 0.2, until: 2d, duration: 1, profile: {weights: [0, 1, 3, 0], offset: -6h}"))) {
      perQuarter[(int) (job.arrival() % Time.DAY / (6 * Time.HOUR))]++;
    }
    assertThat(perQuarter[0] + perQuarter[1]).isZero();
    assertThat(perQuarter[2]).isCloseTo(8_640, withinPercentage(4));
    assertThat(perQuarter[3]).isCloseTo(25_920, withinPercentage(3));
  }

  @Test
  void aBagArrivesInOneInstantWithOneOriginAndGroup() {
    assertThat(jobs(generated("count: 2, every: 5s, bagSize: 2, duration: 1")))
        .extracting(Job::id, Job::arrival, Job::origin, Job::group)
        .containsExactly(
            tuple("1", 0L, 0, "bag-1"), tuple("2", 0L, 0, "bag-1"),
            tuple("3", 5 * Time.SECOND, 1, "bag-2"), tuple("4", 5 * Time.SECOND, 1, "bag-2"));
  }

  @Test
  void aSeedRepeatsAndAChangeOfRateLeavesDurationsAlone() {
    String keys =
        "count: 20, origin: random, duration: {distribution: lognormal, mean: 9}, ratePerSecond: ";
    assertThat(jobs(generated(keys + 1), 5))
        .isEqualTo(jobs(generated(keys + 1), 5))
        .isNotEqualTo(jobs(generated(keys + 1), 6));
    assertThat(durations(generated(keys + 2))).isEqualTo(durations(generated(keys + 1)));
    assertThat(generated(keys + 1).variesWithSeed()).isTrue();
    assertThat(generated("count: 3, every: 1, duration: 1").variesWithSeed()).isFalse();
  }

  @Test
  void sourcesMergeByArrivalWithIdsOfTheirOwn() {
    Workload workload =
        workload(
            Path.of(""),
            """
            workload:
              - generate: {count: 3, every: 2s, duration: 1, estimate: 5}
              - name: mine
                jobs:
                  - {id: 2, arrival: 3, duration: 0, talksTo: {1: 0.5}, pinned: true, deadline: 1m}
                  - {id: 1, arrival: 2, duration: 1, kind: voip, codec: g729, origin: us}
            """);
    List<Job> jobs = jobs(workload);
    assertThat(jobs)
        .extracting(Job::id)
        .containsExactly("w0.1", "w0.2", "mine.1", "mine.2", "w0.3");
    assertThat(jobs.get(3).options())
        .isEqualTo(
            JobOptions.builder()
                .deadline(Time.MINUTE)
                .pinned(true)
                .talksTo(Map.of("mine.1", 0.5))
                .build());
    assertThat(workload.notes().assumptions())
        .containsExactly("Policies were given true durations for some batch jobs.");
  }

  @Test
  void talkingPairsCrossSitesAndDoNotDependOnPins() {
    String keys = "count: 40, duration: 1, talk: {pairs: 30}, pinnedShare: ";
    List<Job> jobs = jobs(generated(keys + "50%"));
    assertThat(jobs.stream().mapToInt(job -> job.options().talksTo().size()).sum()).isEqualTo(30);
    for (Job job : jobs) {
      assertThat(job.options().talksTo().keySet())
          .allMatch(peer -> jobs.get(Integer.parseInt(peer) - 1).origin() != job.origin());
    }
    assertThat(jobs).filteredOn(job -> job.options().pinned()).hasSizeBetween(10, 30);
    assertThat(jobs(generated(keys + "0")).stream().map(job -> job.options().talksTo()).toList())
        .isEqualTo(jobs.stream().map(job -> job.options().talksTo()).toList());
    assertThatThrownBy(() -> jobs(generated("count: 4, duration: 1, talk: {pairs: 5}")))
        .hasMessageContaining("talk.pairs is more than");
  }

  @Test
  void bagsCannotCarryPinnedJobsPastTheirLimit() {
    Workload workload = generated("count: 2, bagSize: 500001, duration: 1, pinnedShare: 1%");
    assertThatThrownBy(() -> jobs(workload)).hasMessageContaining("over a million jobs");
  }
}
