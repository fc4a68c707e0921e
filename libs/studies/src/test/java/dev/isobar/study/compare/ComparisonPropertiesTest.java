package dev.isobar.study.compare;

import static dev.isobar.study.compare.TestPolicies.CATALOG;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.result.Result;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.simulator.run.Simulator;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Round;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What holds for any scenario: with faults, clouds, held jobs, lines and uneven traces. */
class ComparisonPropertiesTest {
  private static final List<String> POLICIES =
      List.of("local", "random", "least-loaded", "forecast-pack", "pa-adroc", "join-idle-queue");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("scenarios", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachFigureIsTheMeanOfWhatSimulateGives(int seed) throws IOException {
    ScenarioFile file = scenario(seed, true);
    String policy = POLICIES.get(seed % POLICIES.size());
    PolicyResults compared = compare(file, policy, "late").overall().policy(policy);

    List<JsonNode> simulated =
        IntStream.of(1, 2)
            .mapToObj(run -> file.with("policy", policy).with("seed", Integer.toString(run)))
            .map(
                one ->
                    Json.mapper()
                        .<JsonNode>valueToTree(new Simulator(one, CATALOG).floor(true).run()))
            .toList();
    int checked = 0;
    for (Metric metric : Metric.values()) {
      String pointer = "/" + metric.path().replace('.', '/');
      Estimate estimate = compared.estimate(metric).orElse(null);
      if (estimate != null && estimate.runs() == 2 && simulated.get(0).at(pointer).isNumber()) {
        double mean = simulated.stream().mapToDouble(one -> one.at(pointer).asDouble()).sum() / 2;
        assertThat(estimate.mean()).as(pointer).isCloseTo(mean, within(1e-12 * (1 + mean)));
        assertThat(estimate.from()).as(pointer).isGreaterThanOrEqualTo(metric.min());
        assertThat(estimate.to()).as(pointer).isLessThanOrEqualTo(metric.max());
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(15);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void addingAPolicyChangesNoOthersFigures(int seed) throws IOException {
    ScenarioFile file = scenario(seed, true);
    String policy = POLICIES.get(seed % POLICIES.size());

    PolicyResults alone = compare(file, policy).overall().policy(policy);
    PolicyResults among = compare(file, "late", policy, "dice-0").overall().policy(policy);

    assertThat(among.runs()).isEqualTo(alone.runs());
    for (Metric metric : Metric.values()) {
      assertThat(among.estimate(metric)).isEqualTo(alone.estimate(metric));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aPolicyThatDropsJobsOrPutsThemOffNeverWins(int seed) throws IOException {
    // A cloud would serve the jobs that these policies hold.
    ScenarioFile file = scenario(seed, false).with("measure", "{to: 20m}");
    StudyPlan plan =
        new Comparison(file, CATALOG).policies("no-calls", "late", "least-loaded").seeds(1).plan();
    List<Round> rounds = plan.run(ProgressListener.NONE);
    Result.Work honest =
        new Simulator(file.with("policy", "least-loaded"), CATALOG).run().result().work();
    boolean serves = Math.min(honest.servedJobShare(), honest.servedWorkShare()) >= 0.99;

    for (Metric metric : plan.rank(rounds).figures().available()) {
      Ranking ranking =
          Findings.of(plan.study(), rounds, new Question(metric, List.of(), null)).overall();
      assertThat(ranking.best().map(PolicyResults::label).orElse("none"))
          .as("by %s", metric)
          .isEqualTo(serves ? "least-loaded" : "none");
    }
  }

  private static Findings compare(ScenarioFile file, String... policies) {
    return new Comparison(file, CATALOG).policies(policies).seeds(2).run();
  }

  private ScenarioFile scenario(int seed, boolean mayOverflow) throws IOException {
    Random random = new Random(31L * seed * seed + seed);
    StringBuilder yaml = new StringBuilder("sites:\n");
    for (int site = 0, sites = 2 + random.nextInt(3); site < sites; site++) {
      yaml.append(
          "  - {name: s%d, servers: %d, coresPerProcessor: 4, carbon: %d, callsPerServer: %d, price: 1}\n"
              .formatted(site, 1 + random.nextInt(4), random.nextInt(600), 2 + random.nextInt(9)));
    }
    yaml.append("network: {delay: %dms}\n".formatted(random.nextInt(50)));
    // A burst, a gap, and then a thin tail.
    Files.writeString(
        folder.resolve("jobs.csv"),
        IntStream.range(0, 40)
            .mapToObj(job -> (job < 30 ? job : 20 * job) + "," + (1 + random.nextInt(120)))
            .collect(joining("\n", "arrival,duration\n", "\n")));
    String calls =
        random.nextBoolean()
            ? "every: 15s, duration: 40s"
            : "ratePerSecond: 0.1, duration: {distribution: exponential, mean: 1m}";
    yaml.append(
        "workload: [{trace: jobs.csv}, {generate: {kind: voip, until: 10m, %s}}]\n"
            .formatted(calls));
    if (random.nextBoolean()) {
      yaml.append(
          "faults: [{at: %ds, crash: s0, for: 1m}, {at: 5m, loss: 5%%, for: 1m}]\n"
              .formatted(random.nextInt(200)));
    }
    if (random.nextBoolean() && mayOverflow) {
      yaml.append("overflow: {after: 20s, clouds: [{name: c, carbon: 500, price: 2}]}\n");
    }
    if (random.nextInt(3) == 0) {
      yaml.append("measure: {from: 10s, to: 11m}\n");
    }
    return ScenarioFile.parse(yaml.toString(), folder);
  }
}
