package dev.isobar.bridge.episode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.core.result.Result;
import dev.isobar.policies.agent.Observation;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EpisodeTest {
  private static final PolicyCatalog CATALOG =
      PolicyCatalog.installed().with(new LocalWithReports());

  /** Overloaded, and with many events in one instant. */
  private static final ScenarioFile BUSY =
      ScenarioFile.parse(
          """
          sites:
            - {name: a, servers: 2, coresPerProcessor: 2, carbon: [100, 400], price: 0.01}
            - {name: b, coresPerProcessor: 4, carbon: 300, price: 0.02}
            - {name: c, coresPerProcessor: 1, carbon: 0, price: 0}
          network: {links: [{between: [a, b], delay: 1s}]}
          overflow: {after: 1m, budget: 20, clouds: [{name: cloud, price: 0.03, carbon: 500}]}
          powerPolicy: idle-timeout
          workload:
            - generate: {count: 60, ratePerSecond: 0.3, deadline: 2m, cores: {distribution: choice, values: [1, 2, 8]},
                         duration: {distribution: exponential, mean: 30s}}
            - generate: {kind: voip, count: 60, ratePerSecond: 0.3, cores: 0.5, patience: 5s, duration: 20s}
            - jobs: [{duration: 10}, {duration: 10}, {duration: 10}, {duration: 10}, {duration: 9, arrival: 10},
                     {duration: 9, arrival: 10}, {duration: 9, arrival: 11}, {duration: 9, arrival: 20}]
          """,
          Path.of(""));

  private static final ScenarioFile ONE_JOB =
      ScenarioFile.parse(
          """
          sites:
            - {name: a, servers: 2, carbon: [100, 200, 300], power: {server: {idleWatts: 50}, core: {usedWatts: 10}}}
            - {name: b, carbon: 0}
          network: {delay: 1s}
          forecast: {error: 0}
          workload: [{jobs: [{origin: a, cores: 2, duration: 10m, deadline: 45m}]}]
          """,
          Path.of(""));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "[{at: 10s, crash: a, for: 30s}, {at: 100s, crash: b, for: 2s}]",
        "[{at: 10s, crash: broker, for: 20s}]",
        "[{at: 20s, drain: b, for: 1m}]"
      })
  void anAgentThatStaysAtHomeIsLocal(String faults) {
    assertSameAs("local", BUSY.with("faults", faults).with("workload.0.generate.cores", "1"));
  }

  /** Reports are messages too: they change which others are lost, and when a restart is noticed. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{at: 5s, loss: 20%, delay: 200ms, for: 2m}]",
        "[{at: 10s, crash: a, for: 30s}, {at: 100s, crash: b, for: 2s}]",
        "[{at: 1m, crash: broker}]",
        "[{at: 30s, partition: [a], for: 40s}]"
      })
  void withAnyFaultItIsLocalWithReports(String faults) {
    assertSameAs("local-with-reports", BUSY.with("faults", faults));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "[{at: 10s, crash: a, for: 30s}, {at: 5s, loss: 20%, for: 2m}]",
        "[{at: 150s, crash: broker}]"
      })
  void theStepsOfAnyAgentAddUpToTheResult(String faults) {
    for (int seed = 1; seed <= 10; seed++) {
      ScenarioFile file = BUSY.with("faults", faults);
      file = seed % 2 == 0 ? file : file.with("measure", "{from: 15s, to: 3m}");
      Episode episode = start(file.scenario().withSeed(seed), 20 * Time.SECOND);
      SplittableRandom random = new SplittableRandom(seed);
      double[] sums = new double[Figure.values().length];
      while (!episode.over()) {
        episode.step(random.nextInt(4));
        IntStream.range(0, sums.length).forEach(figure -> sums[figure] += episode.added()[figure]);
      }

      Result result = episode.result().result();
      double[] expected = {
        result.totalEnergyJoules(),
        result.carbonGrams(),
        result.cost(),
        result.waitSeconds().mean() * (result.batch().started() + result.calls().started()),
        (double) (result.jobs().submitted() - result.jobs().completed()),
        (double) result.deadlines().missed()
      };
      for (int figure = 0; figure < sums.length; figure++) {
        assertThat(sums[figure]).isCloseTo(expected[figure], withinPercentage(1e-7));
      }
    }
  }

  @Test
  void aJobIsPutOffOnlyWhileItCanMeetItsDeadlineAndPaysForEachWaitAtOnce() {
    Episode episode = start(ONE_JOB.scenario(), 15 * Time.MINUTE);

    for (int minutes : new int[] {15, 30}) {
      assertThat(episode.allows(2)).isTrue();
      episode.step(2);
      assertThat(episode.reward()).isEqualTo(-900);
      assertThat(column(episode, "timeLeft")).isEqualTo((45 - minutes) * 60);
    }

    assertThat(episode.allows(2)).isFalse();
    episode.step(2);
    assertThat(episode.result().result().sites().get(0).completed()).isEqualTo(1);
    assertThat(episode.result().result().deadlines().missed()).isZero();
  }

  @Test
  void aJobWithNoDeadlineIsPutOffForADayAtMost() {
    Episode episode =
        start(ONE_JOB.with("workload.0.jobs.0.deadline", "null").scenario(), 5 * Time.HOUR);

    while (!episode.over()) {
      episode.step(2);
    }

    assertThat(episode.result().result().waitSeconds().max()).isEqualTo(20 * 3600);
  }

  @Test
  void anObservationHasLateReportsAndTheRatesOfItsHour() {
    String jobs =
        """
        [{origin: a, cores: 2, duration: 2h, arrival: 10s}, {origin: b, duration: 1, arrival: 10.5s},
         {origin: b, duration: 1, arrival: 61m}]""";
    Episode episode = start(ONE_JOB.with("workload.0.jobs", jobs).scenario(), 0);

    episode.step(0);
    assertThat(column(episode, "a.load")).isZero();
    assertThat(column(episode, "a.watts")).isEqualTo(2 * 50);
    assertThat(column(episode, "a.carbon")).isEqualTo(100);
    assertThat(column(episode, "a.carbonIn2h")).isEqualTo(300);

    episode.step(1);
    assertThat(column(episode, "a.load")).isEqualTo(2f / 16);
    assertThat(column(episode, "a.watts")).isEqualTo(2 * 50 + 2 * 10);
    assertThat(column(episode, "a.carbon")).isEqualTo(200);
    assertThat(column(episode, "a.carbonIn2h")).isEqualTo(100);
  }

  @Test
  void theFutureIsOnlyAForecast() {
    Episode rough = start(ONE_JOB.with("forecast.error", "10%").scenario(), 0);
    Episode near = start(ONE_JOB.with("forecast.horizon", "1h").scenario(), 0);

    assertThat(column(rough, "a.carbon")).isEqualTo(100);
    assertThat(column(rough, "a.carbonIn1h")).isNotEqualTo(200).isBetween(100f, 300f);
    assertThat(column(near, "a.carbonIn8h")).isEqualTo(200);
  }

  @Test
  void aRunWithNoDecisionIsRefused() {
    Scenario tooWide = ONE_JOB.with("workload.0.jobs.0.cores", "99").scenario();

    assertThatThrownBy(() -> start(tooWide, 0))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("no job reaches a balancer");
  }

  private static void assertSameAs(String policy, ScenarioFile file) {
    for (int seed = 1; seed <= 10; seed++) {
      Scenario scenario = file.with("policy", policy).scenario().withSeed(seed);
      List<String> columns = Observation.columns(scenario.federation());
      Episode episode = start(scenario, 0);
      while (!episode.over()) {
        float[] row = episode.observation();
        episode.step(
            row[columns.indexOf("a.isHome")] == 1
                ? 0
                : row[columns.indexOf("b.isHome")] == 1 ? 1 : 2);
      }

      assertThat(episode.result().result())
          .usingRecursiveComparison()
          .ignoringFields("policy", "messages")
          .isEqualTo(Simulation.run(scenario, CATALOG));
    }
  }

  private static Episode start(Scenario scenario, long putOff) {
    Reward reward = new Reward(Map.of("waitSeconds", 1.0), scenario.federation());
    return new Episode(scenario, CATALOG, putOff, reward);
  }

  private static float column(Episode episode, String name) {
    return episode
        .observation()[Observation.columns(ONE_JOB.scenario().federation()).indexOf(name)];
  }

  private static final class LocalWithReports implements PolicyProvider<NoParameters> {
    @Override
    public String name() {
      return "local-with-reports";
    }

    @Override
    public String summary() {
      return "local, but subscribed to every site's reports.";
    }

    @Override
    public NoParameters defaults() {
      return new NoParameters();
    }

    @Override
    public Policy create(PolicyContext context, NoParameters none) {
      return new Policy() {
        @Override
        public void start() {
          context.subscribe(Peers.ALL);
        }

        @Override
        public void arrived(List<JobView> jobs) {
          jobs.forEach(job -> context.place(job, context.nearestEligible(job)));
        }
      };
    }
  }
}
