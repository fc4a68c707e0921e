package dev.isobar.simulator.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatorTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();
  private static final String SCENARIO =
      """
      sites: [{name: a, servers: 4}]
      workload: [{generate: {count: 5000, ratePerSecond: 1, duration: 2s}}]
      """;
  private static final ScenarioFile FILE = ScenarioFile.parse(SCENARIO, Path.of(""));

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
}
