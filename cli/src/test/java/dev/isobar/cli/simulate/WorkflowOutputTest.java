package dev.isobar.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class WorkflowOutputTest {
  /**
   * On one core: split runs from 0 s, left from 10 s, right from 30 s and join from 60 s to 65 s.
   */
  private static final String DIAMOND =
      """
      sites: [{name: eu, coresPerProcessor: 1}]
      workload:
        - jobs:
            - {id: split, duration: 10}
            - {id: left, duration: 20, after: [split]}
            - {id: right, duration: 30, after: [split]}
            - {id: join, duration: 5, after: [left, right]}
      """;

  @TempDir Path folder;

  @Test
  void theWaitForOtherJobsIsNoPartOfTheWaitForACore() throws IOException {
    Path csv = folder.resolve("jobs.csv");

    JsonNode result = new Simulate(folder).result(DIAMOND, "--jobs", csv);

    assertThat(result.at("/waitSeconds/mean").asDouble()).isEqualTo(20 / 4.0);
    assertThat(result.at("/workflows/dependencyWaitSeconds/max").asDouble()).isEqualTo(60);
    JsonNode workflow = result.at("/workflows/each/0");
    assertThat(workflow.get("makespanSeconds").asDouble()).isEqualTo(65);
    assertThat(workflow.get("criticalPathSeconds").asDouble()).isEqualTo(10 + 30 + 5);
    assertThat(Files.readAllLines(csv).get(4)).endsWith(",split,60.000000,right");
  }

  @Test
  void explainSaysWhatAJobWaitedFor() throws IOException {
    assertThat(new Simulate(folder).run(DIAMOND, "--explain", "join").out())
        .containsSubsequence(
            "of workflow 'split'",
            "waits for jobs 'left', 'right'",
            "60.000000 s",
            "job 'right' was the last to complete",
            "running on eu",
            "1 completed; mean makespan over critical path 1.44",
            "Dependency wait",
            "Workflow makespan")
        .containsOnlyOnce("is ready after");
  }

  @Test
  void aJobThatCannotRunCancelsThoseAfterItAndLeavesNoMakespan() throws IOException {
    String tooWide = DIAMOND.replace("duration: 20", "duration: 20, cores: 2");

    assertThat(new Simulate(folder).run(tooWide, "--explain", "join").out())
        .contains(
            "cancelled: it is after job 'left', which ended as rejected",
            "0 completed, 1 with a job that did not complete")
        .doesNotContain("is ready after", "Workflow makespan");
  }
}
