package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.trace;
import static dev.isobar.scenario.Scenarios.workload;
import static dev.isobar.scenario.Scenarios.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** WfFormat and GWF. In the JSON, ' stands for ", and in the tables ~ ends a line. */
class WorkflowFilesTest {
  /** Three tasks in a row, listed backwards. The last also reads what the first wrote. */
  private static final String CURRENT =
      """
      {'name': 'chain', 'schemaVersion': '1.5', 'workflow': {
        'specification': {
          'tasks': [
            {'name': 'step', 'id': 'c', 'parents': ['b'], 'inputFiles': ['x', 'y']},
            {'name': 'step', 'id': 'b', 'parents': [], 'inputFiles': ['x'], 'outputFiles': ['y']},
            {'name': 'step', 'id': 'a', 'children': ['b'], 'inputFiles': ['in'], 'outputFiles': ['x']}],
          'files': [{'id': 'in', 'sizeInBytes': 1000000}, {'id': 'x', 'sizeInBytes': 2000000},
                    {'id': 'y', 'sizeInBytes': 5000000000}]},
        'execution': {'executedAt': 'no date', 'machines': [{'nodeName': 'n'}], 'tasks': [
          {'id': 'a', 'runtimeInSeconds': 1.5, 'coreCount': 1.5, 'memoryInBytes': 3000000},
          {'id': 'b', 'runtimeInSeconds': 0, 'command': {'arguments': ['-x']}},
          {'id': 'c', 'runtimeInSeconds': 4}]}}}
      """;

  private static final String OLDER =
      """
      {'name': 'chain', 'wms': {'name': 'WMS'}, 'workflow': {'TASKS': [
        {'name': 'c', 'id': 'ID3', 'parents': ['b'], 'RUNTIME': 4, 'files': [
          {'link': 'input', 'name': 'x', 'SIZE': 2000KILO}, {'link': 'input', 'name': 'y', 'SIZE': 5000000KILO}]},
        {'name': 'b', 'id': 'ID2', 'parents': ['ID1'], 'RUNTIME': 0, 'files': [
          {'link': 'input', 'name': 'x', 'SIZE': 2000KILO}, {'link': 'output', 'name': 'y', 'SIZE': 5000000KILO}]},
        {'name': 'a', 'id': 'ID1', 'RUNTIME': 1.5, 'cores': 2, MEMORY, 'files': [
          {'link': 'input', 'name': 'in', 'SIZE': 1000KILO}, {'link': 'output', 'name': 'x', 'SIZE': 2000KILO}]}]}}
      """;

  @TempDir Path folder;

  static Stream<String> versions() {
    String bytes = OLDER.replace("KILO", "000");
    return Stream.of(
        CURRENT,
        "\ufeff\r\n" + CURRENT,
        CURRENT
            .replace("1.5'", "1.6'")
            .replace("'executedAt'", "'metrics': {}, 'makespanInSeconds': NaN, 'executedAt'"),
        early(bytes.replace("TASKS", "tasks").replaceAll("'parents': \\[.*?]", "'parents': []")),
        bytes
            .replace("TASKS", "tasks")
            .replace("RUNTIME", "runtimeInSeconds")
            .replace("SIZE", "sizeInBytes")
            .replace("MEMORY", "'memoryInBytes': 3e6"),
        early(bytes.replace("TASKS", "tasks").replace("WMS", "Pegasus")),
        early(OLDER.replace("KILO", "").replace("TASKS", "jobs").replace("WMS", "Makeflow")));
  }

  private static String early(String text) {
    return text.replace("RUNTIME", "runtime")
        .replace("SIZE", "size")
        .replace("MEMORY", "'memory': 3000");
  }

  @ParameterizedTest
  @MethodSource("versions")
  void everyVersionOfWfFormatGivesTheSameWorkflow(String text) {
    List<Job> jobs = jobs(trace(folder, json(text)));

    assertThat(jobs)
        .extracting(
            Job::id,
            job -> Time.toSeconds(job.duration()),
            job -> job.cores() / Cores.ONE,
            job -> job.options().memory(),
            job -> job.options().data(),
            job -> job.options().after())
        .containsExactly(
            tuple("a", 1.5, 2L, 3.0, 1.0, Map.of()),
            tuple("b", 0.0, 1L, 0.0, 0.0, Map.of("a", 2.0)),
            tuple("c", 4.0, 1L, 0.0, 0.0, Map.of("a", 2.0, "b", 5000.0)));
    assertThat(jobs)
        .extracting(Job::origin, job -> job.options().workflow())
        .containsOnly(tuple(0, new Workflow("chain", 3)));
  }

  @Test
  void aWorkflowMayBeGzippedAndShifted() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("w.json.gz")))) {
      out.write(json(CURRENT).getBytes(StandardCharsets.UTF_8));
    }

    assertThat(jobs(workload(folder, "workload: [{trace: w.json.gz, shift: 1m, origin: us}]")))
        .extracting(Job::arrival, Job::origin)
        .hasSize(3)
        .containsOnly(tuple(Time.MINUTE, 1));
  }

  @Test
  void aFileNeverAddsAnOrderThatTheTasksDoNotState() {
    Workload workload = trace(folder, json(CURRENT.replace("'children': ['b'], ", "")));

    assertThat(jobs(workload))
        .filteredOn(job -> job.id().equals("b"))
        .extracting(job -> job.options().after(), job -> job.options().data())
        .containsExactly(tuple(Map.of(), 2.0));
    assertThat(workload.notes().assumptions())
        .anyMatch(note -> note.contains("which it does not follow"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '"',
      textBlock =
          """
    'parents': [] ! 'parents': ['c'] ! forms a cycle: 'c' after 'b' after 'c'
    'parents': [] ! 'parents': ['z'] ! task 'b' names 'z', and no task has that id
    'parents': [] ! 'parents': ['step'] ! several tasks have that name
    'id': 'c', 'parents' ! 'id': 'a', 'parents' ! two tasks have the id 'a'
    'runtimeInSeconds': 4 ! 'priority': 4 ! task 'c': runtimeInSeconds is missing
    'runtimeInSeconds': 4 ! 'runtimeInSeconds': -4 ! task 'c': duration
    'runtimeInSeconds': 4 ! 'runtimeInSeconds': NaN ! task 'c': duration
    'runtimeInSeconds': 4 ! 'runtimeInSeconds': 'long' ! line 12: workflow.execution.tasks.2.runtimeInSeconds holds another kind
    4}]}}} ! 4 ! this is not valid JSON
    'sizeInBytes': 1000000 ! 'sizeInBytes': -1 ! the file 'in' has a negative size
    'specification' ! 'other' ! found no tasks
    """)
  void aBadWorkflowIsRefusedWithItsCause(String from, String to, String message) {
    assertThatThrownBy(() -> jobs(trace(folder, json(CURRENT.replace(from, to)))))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("jobs.csv", message);
  }

  @Test
  void aGeneratorRepeatsAWorkflowWithOneHomeForEachCopy() {
    write(folder, "w.json", json(CURRENT));
    List<Job> jobs =
        jobs(
            workload(
                folder,
                "workload: [{name: m, generate: {trace: w.json, every: 10s, count: 2}}, {jobs: []}]"));

    assertThat(jobs)
        .extracting(Job::id)
        .containsExactly("m.1.a", "m.1.b", "m.1.c", "m.2.a", "m.2.b", "m.2.c");
    assertThat(jobs.get(5).options().after()).isEqualTo(Map.of("m.2.a", 2.0, "m.2.b", 5000.0));
    assertThat(jobs)
        .extracting(Job::arrival, Job::origin, job -> job.options().workflow())
        .containsOnly(
            tuple(0L, 0, new Workflow("m.1", 3)),
            tuple(10 * Time.SECOND, 1, new Workflow("m.2", 3)));
  }

  @Test
  void tooManyCopiesAreRefusedBeforeTheyRun() {
    write(folder, "w.json", json(CURRENT));

    assertThatThrownBy(
            () ->
                workload(folder, "workload: [{generate: {trace: w.json, count: 10000000}}]")
                    .open(1))
        .hasMessageContaining("30,000,000 jobs that are open at once");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WorkflowID, JobID , SubmitTime, RunTime, NProcs, ReqNProcs, Dependencies~7 , 1, 0, 0, 1, 1,  ~7 , 3, 4, 9, 1, 2, 2 1 ~7 , 2, 3, 5, 4, -1, 1",
        "WorkflowID JobID SubmitTime RunTime NProcs Dependencies~7 1 0 0 1 -1~7 2 3 5 4 1~7 3 4 9 2 1 2",
        "# WorkflowID JobID SubmitTime RunTime NProcs Dependencies~7 1 0 0 1~7 2 3 5 4 1~7 3 4 9 2 1,2",
        "dependencies;jobid;workflowid;submittime;runtime;nprocs~;1;7;0;0;1~1.0;2;7;3;5;4~1 2;3;7;4;9;2"
      })
  void gwfKeepsItsDependenciesAndItsTasksOfZeroLength(String text) {
    List<Job> jobs = jobs(trace(folder, text.replace('~', '\n')));

    assertThat(jobs)
        .extracting(
            Job::id,
            job -> job.duration() / Time.SECOND,
            job -> job.cores() / Cores.ONE,
            job -> job.options().after())
        .containsExactly(
            tuple("1", 0L, 1L, Map.of()),
            tuple("2", 5L, 4L, Map.of("1", 0.0)),
            tuple("3", 9L, 2L, Map.of("1", 0.0, "2", 0.0)));
    assertThat(jobs)
        .extracting(Job::origin, job -> job.options().workflow())
        .containsOnly(tuple(0, new Workflow("7", 3)));
  }

  @Test
  void gwfWorkflowsMayNumberTheirJobsApart() {
    List<Job> jobs =
        jobs(
            trace(
                folder,
                "WorkflowID,JobID,SubmitTime,RunTime,Dependencies\n0,1,0,1,\n0,2,0,1,1\n1,1,5,1,\n1,2,5,1,1"));

    assertThat(jobs)
        .extracting(Job::id, Job::origin, job -> job.options().after())
        .containsExactly(
            tuple("0.1", 0, Map.of()),
            tuple("0.2", 0, Map.of("0.1", 0.0)),
            tuple("1.1", 1, Map.of()),
            tuple("1.2", 1, Map.of("1.1", 0.0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", "  "})
  void theArchivesLayoutNeedsNoHeader(String separator) {
    String rest = " -1 -1 -1 60 -1 1 u1 g1 app q -1 us eu UNITARY" + " -1".repeat(10) + "\n";
    String rows =
        "1 1100000000 2 30 4" + rest + "2 1100000005 -1 -1 4" + rest + "3 1100000009 0 0 1" + rest;
    Workload workload =
        trace(
            folder,
            "# Grid Workloads Archive\n" + rows.replace(" ", separator),
            "origin: partition");

    assertThat(jobs(workload))
        .extracting(Job::arrival, Job::duration, Job::cores, Job::estimate, Job::origin)
        .containsExactly(
            tuple(0L, 30 * Time.SECOND, 4 * Cores.ONE, Time.MINUTE, 1),
            tuple(9 * Time.SECOND, 0L, Cores.ONE, Time.MINUTE, 1));
    assertThat(workload.notes().skipped()).isEqualTo(Map.of("no run time", 1L));
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,duration,after~a,1.5,~b,10,a", "id;duration;after~a;1,5;~b;10;a"})
  void aCsvThatIsRepeatedNeedsNoArrivals(String text) {
    write(folder, "w.csv", text.replace('~', '\n'));

    assertThat(jobs(workload(folder, "workload: [{generate: {trace: w.csv, every: 5, count: 2}}]")))
        .extracting(
            Job::id, job -> Time.toSeconds(job.arrival()), job -> Time.toSeconds(job.duration()))
        .containsExactly(
            tuple("1.a", 0.0, 1.5),
            tuple("1.b", 0.0, 10.0),
            tuple("2.a", 5.0, 1.5),
            tuple("2.b", 5.0, 10.0));
    assertThatThrownBy(() -> jobs(workload(folder, "workload: [{trace: w.csv}]")))
        .hasMessageContaining("found no column arrival");
  }

  @Test
  void aFileWithNoArrivalsIsNotSaidToLieApartFromATrace() {
    write(folder, "w.json", json(CURRENT));
    write(folder, "late.csv", "arrival,duration\n16,1\n40,1\n");
    Workload both = workload(folder, "workload: [{trace: w.json}, {trace: late.csv}]");

    assertThat(jobs(both)).hasSize(5);
    assertThat(both.notes().warnings()).isEmpty();
  }
}
