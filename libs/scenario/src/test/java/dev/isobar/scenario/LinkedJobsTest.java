package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.trace;
import static dev.isobar.scenario.Scenarios.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Workflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkedJobsTest {
  private static final String HEADER = "id,arrival,duration,after,workflow\n";

  @TempDir Path folder;

  @Test
  void aScenarioTakesAListOrAMapAndPrefixesTheIdsOfEachEntry() {
    List<Job> jobs =
        jobs(
            workload(
                folder,
                """
                workload:
                  - name: x
                    jobs:
                      - {id: c, duration: 1, after: {a: 2.5, b: 0}}
                      - {id: b, duration: 0, after: [a]}
                      - {id: a, duration: 1}
                      - {id: alone, duration: 1}
                  - {name: y, jobs: [{id: a, duration: 1, workflow: w}, {id: b, duration: 1, after: a}]}
                """));

    assertThat(jobs)
        .extracting(Job::id)
        .containsExactly("x.a", "x.b", "x.c", "x.alone", "y.a", "y.b");
    assertThat(jobs.get(2).options().after()).isEqualTo(Map.of("x.a", 2.5, "x.b", 0.0));
    assertThat(jobs.get(0).options().workflow()).isEqualTo(new Workflow("x.c", 3));
    assertThat(jobs.get(3).options().plain()).isTrue();
    assertThat(jobs.get(5).options().workflow()).isEqualTo(new Workflow("y.w", 2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          jobs: [{id: a, duration: 1, after: [b]}, {id: b, duration: 1, after: [a]}] | cycle: 'a' after 'b' after 'a'
          jobs: [{id: a, duration: 1, after: a}] | cycle: 'a' after 'a'
          jobs: [{id: a, duration: 1, after: [z]}] | of job 'a' names 'z'
          jobs: [{id: a, duration: 1}, {duration: 1, after: {a: -1}}] | after must be from 0
          jobs: [{id: a, duration: 1, workflow: v}, {id: b, duration: 1, after: a, workflow: w}] | job 'b' of workflow 'w' to job 'a' of workflow 'v'
          generate: {count: 2, duration: 1, after: [1]} | after belongs in a job under jobs
          """)
  void aBadEntryIsRefusedByNameBeforeAnyRun(String entry, String message) {
    assertThatThrownBy(() -> workload(folder, "workload: [{" + entry + "}]"))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll(message, "line 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a,0,1,,/b,5,1,a z:3, | | jobs.csv, line 3: after of job 'b' names 'z'
          a,0,1,b,/b,5,1,a, | | jobs.csv: after forms a cycle: 'a' after 'b' after 'a'
          a,0,1,,/b,0,1,a,/a,9,1,, | | jobs.csv, line 4: the id 'a' is taken
          a,0,1,,/b,0,1,a, | scale: 2 | scale would break up
          """)
  void aBadTraceIsRefusedByName(String rows, String keys, String message) {
    Workload bad = trace(folder, HEADER + rows.replace('/', '\n'), keys == null ? "" : keys);

    assertThatThrownBy(() -> bad.play(Scenarios::jobs))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aJobDoesNotWaitForOneThatTheTracesStartLeavesOut() {
    Workload cut = trace(folder, HEADER + "a,0,1,,\nb,20,1,a,\nc,20,1,a b:4,\n", "from: 10s");

    assertThat(jobs(cut))
        .extracting(job -> job.options().after())
        .containsExactly(Map.of(), Map.of("b", 4.0));
    assertThat(cut.notes().warnings()).anyMatch(warning -> warning.contains("were left out"));
  }

  /** Rows overlap, come in any order, and name jobs that arrive later. */
  @ParameterizedTest
  @CsvSource({"0,false", "3,false", "40,true", "2000,true"})
  void aTraceThatIsStreamedGivesEachWorkflowWholeAndParentsFirst(int spread, boolean shuffled) {
    Random random = new Random(spread);
    List<String> rows = new ArrayList<>();
    for (int workflow = 0; workflow < 150; workflow++) {
      for (int task = 0; task < 8; task++) {
        boolean named = workflow % 2 == 0;
        String after =
            task == 0 || (named && random.nextBoolean())
                ? ""
                : workflow + "-" + random.nextInt(task);
        int arrival = 2 * workflow + random.nextInt(spread + 1);
        rows.add(
            workflow
                + "-"
                + task
                + ","
                + arrival
                + ",1,"
                + after
                + ","
                + (named ? "w" + workflow : ""));
      }
    }
    if (shuffled) {
      Collections.shuffle(rows, random);
    }

    List<Job> jobs =
        trace(folder, HEADER + String.join("\n", rows), "speedUp: 3").play(Scenarios::jobs);

    assertThat(jobs).hasSameSizeAs(rows).extracting(Job::arrival).isSorted();
    Set<String> seen = new HashSet<>();
    jobs.forEach(
        job ->
            assertThat(seen.containsAll(job.options().after().keySet()) && seen.add(job.id()))
                .isTrue());
    assertThat(jobs.stream().mapToLong(job -> job.options().after().size()).sum())
        .isEqualTo(rows.stream().filter(row -> !row.contains(",1,,")).count());
    assertThat(
            jobs.stream()
                .collect(
                    Collectors.groupingBy(job -> job.options().workflow(), Collectors.counting())))
        .hasSize(150)
        .allSatisfy((workflow, count) -> assertThat(count).isEqualTo(workflow.size()).isEqualTo(8));
  }

  @Test
  void itReadsAheadOnlyAFewWorkflows() {
    int[] read = {0};
    JobStream pairs = () -> pairMember(read[0]++);
    JobStream linked = new LinkedJobs(pairs, 0, warning -> {}, problem -> problem);

    for (int taken = 0; taken < 5000; taken++) {
      linked.next();
      assertThat(read[0] - taken).isLessThan(300);
    }
  }

  @Test
  void aLongChainInReverseNeedsNoDeepStack() {
    int length = 30_000;
    List<Job> chain =
        IntStream.range(0, length).mapToObj(n -> job(n, 0, n + 1 < length ? n + 1 : -1)).toList();

    assertThat(LinkedJobs.all(chain, warning -> {}).get(0).id()).isEqualTo("" + (length - 1));
  }

  private static Job pairMember(int number) {
    return job(number, number / 2, number % 2 == 0 ? -1 : number - 1);
  }

  private static Job job(int id, int arrival, int parent) {
    JobOptions options =
        JobOptions.builder().after(parent < 0 ? Map.of() : Map.of("" + parent, 0.0)).build();
    return Job.builder().arrival(arrival).duration(1).options(options).build("" + id);
  }
}
