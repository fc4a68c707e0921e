package dev.isobar.simulator.run;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();
  private static final String SCENARIO =
      """
      sites: [{name: a, servers: 4}]
      workload: [{generate: {count: 5000, ratePerSecond: 1, duration: 2s}}]
      """;
  private static final ScenarioFile FILE = ScenarioFile.parse(SCENARIO, Path.of(""));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{name: b, servers: 4}]\npolicy: least-loaded",
        "]\noverflow: {after: 1, clouds: [{name: b}]}"
      })
  void aJobsStoryTellsWhenItsTransferStandsStillAndCountsAllItsTime(String receiver) {
    String yaml =
        """
        sites: [{name: a, coresPerProcessor: 1}, %s
        network: {bandwidth: 1000}
        workload:
          - jobs:
              - {id: busy, origin: a, duration: 1000, pinned: true}
              - {id: j, origin: a, arrival: 5, duration: 30, data: 4000}
        faults: [{at: 10, %s}]
        """;
    String stall = ": the transfer stands still, with no answer from a";

    assertThat(story(yaml.formatted(receiver, "crash: a/node")).strip()).endsWith(stall);
    assertThat(story(yaml.formatted(receiver, "crash: a/node, for: 100")))
        .containsSubsequence(stall, "the transfer goes on", "its data has arrived, after 12")
        .contains("completed on b")
        .doesNotContainPattern("given up|running on b.*transfer");
  }

  @Test
  void givesTheResultOfAPlainSimulationAndCountsTheJobsOnTheCallersThread() {
    Thread caller = Thread.currentThread();
    List<RunProgress> reports = new ArrayList<>();

    RunResult run =
        new Simulator(FILE, CATALOG)
            .run(
                progress -> {
                  assertThat(Thread.currentThread()).isSameAs(caller);
                  reports.add(progress);
                });

    assertThat(run.result()).isEqualTo(Simulation.run(FILE.scenario(), CATALOG));
    assertThat(reports).hasSizeGreaterThan(1).endsWith(new RunProgress.Jobs(5000, 1));
  }

  @Test
  void stopsAtTheNextJobWhenInterrupted(@TempDir Path folder) throws IOException {
    Path jobs = folder.resolve("jobs.csv");
    try {
      assertThatThrownBy(
              () ->
                  new Simulator(FILE, CATALOG)
                      .jobsFile(jobs)
                      .run(progress -> Thread.currentThread().interrupt()))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(Files.readAllLines(jobs)).as("only the headings").hasSize(1);
  }

  @Test
  void neverWritesOverItsOwnScenario(@TempDir Path folder) throws IOException {
    Path scenario = Files.writeString(folder.resolve("scenario.yaml"), SCENARIO);

    assertThatThrownBy(
            () -> new Simulator(ScenarioFile.read(scenario), CATALOG).jobsFile(scenario).run())
        .isInstanceOf(BadInput.class);
    assertThat(scenario).hasContent(SCENARIO);
  }

  private static String story(String yaml) {
    StringWriter text = new StringWriter();
    RunResult run =
        new Simulator(ScenarioFile.parse(yaml, Path.of("")), CATALOG).explain("j").run();
    requireNonNull(run.story()).print(new PrintWriter(text));
    return text.toString();
  }
}
