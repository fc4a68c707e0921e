package dev.isobar.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The timeline and the job rows. */
class AnalysisFilesTest {
  /**
   * 100 W, and 50 W for a busy core. Two jobs run from 0, to 30 s and 90 s; the third from 30 s.
   */
  private static final String SCENARIO =
      """
      sites: [{name: a, coresPerProcessor: 2, carbon: 3600, power: {server: {idleWatts: 100}, core: {usedWatts: 50}}}]
      workload: [{jobs: [{duration: 30, estimate: 40, deadline: 1m}, {duration: 90}, {duration: 30}]}]
      """;

  @TempDir Path folder;
  private Simulate simulate;

  @BeforeEach
  void useFolder() {
    simulate = new Simulate(folder);
  }

  @Test
  void theTimelineHoldsTheMeansOfEachInterval() throws IOException {
    Path csv = folder.resolve("timeline.csv");
    simulate.result(SCENARIO, "--timeline", csv, "--every", "1m");
    assertThat(Files.readAllLines(csv))
        .containsExactly(
            "time,seconds,site,watts,carbonGrams,awakeServers,busyCores,runningJobs,waitingJobs,interruptedJobs",
            "0.000000,60.000000,a,200.0,12.0,1.0,2.0,2.0,0.5,0.0",
            "60.000000,30.000000,a,150.0,4.5,1.0,1.0,1.0,0.0,0.0");
  }

  @Test
  void aCallThatExpiresHasItsLengthAndItsEnergy() throws IOException {
    Path csv = folder.resolve("jobs.csv");
    simulate.result(
        SCENARIO, "--jobs", csv, "--set", "workload=[{jobs: [{kind: voip, cores: 1, lease: 20}]}]");
    assertThat(rows(csv).get(0))
        .containsEntry("duration", "20.000000")
        .containsEntry("reason", "its lease ran out");
    assertThat(column(rows(csv), "energyJoules"))
        .containsExactly(new double[] {20 * 150}, within(1e-6));
  }

  @Test
  void jobsShareTheDrawOfTheirSite() throws IOException {
    Path csv = folder.resolve("jobs.csv");
    simulate.result(SCENARIO, "--jobs", csv);
    List<Map<String, String>> rows = rows(csv);
    assertThat(rows.get(0))
        .containsEntry("estimate", "40.000000")
        .containsEntry("deadline", "60.000000");
    assertThat(rows.get(1)).containsEntry("deadline", "");
    assertThat(column(rows, "energyJoules"))
        .containsExactly(new double[] {30 * 100, 30 * 100, 60 * 100 + 30 * 150}, within(1e-6));
    assertThat(column(rows, "carbonGrams"))
        .containsExactly(new double[] {3, 3, 10.5}, within(1e-9));
    simulate.result(SCENARIO, "--jobs", csv, "--set", "sites.a.carbon=null");
    assertThat(rows(csv)).allMatch(row -> row.get("carbonGrams").isEmpty());
  }

  @Test
  void jobsThatAPolicyHoldsAreWaiting() throws IOException {
    Path csv = folder.resolve("timeline.csv");
    JsonNode result =
        simulate.result(
            """
        sites: [{name: a}]
        policy: {name: min-min, window: 2m}
        workload: [{generate: {count: 3, duration: 10}}]
        """,
            "--timeline",
            csv);
    assertThat(column(rows(csv), "waitingJobs")).containsExactly(3, 3, 0);
    assertThat(result.at("/batch/queuedShare").asDouble()).isEqualTo(1);
    assertThat(result.get("notes").toString()).doesNotContain("Nothing queued");
  }

  @Test
  void aCrowdedTimeSharedSiteIsNotSaidToHaveHadRoom() throws IOException {
    String scenario =
        "{sites: [{name: a, queue: time-shared}], workload: [{generate: {count: N, duration: 60}}]}";
    assertThat(simulate.result(scenario.replace("N", "2")).get("notes").toString())
        .contains("Nothing queued");
    assertThat(simulate.result(scenario.replace("N", "80")).get("notes").toString())
        .doesNotContain("Nothing queued");
  }

  @Test
  void aTimelineThatCannotBeWrittenIsRefused() throws IOException {
    Path csv = folder.resolve("out.csv");
    assertThat(simulate.refusal(SCENARIO, "--timeline", csv, "--every", "1us"))
        .contains("over 1,000,000 rows", "--every");
    assertThat(simulate.refusal(SCENARIO, "--timeline", csv, "--every", "0")).contains("above 0");
    assertThat(simulate.refusal(SCENARIO, "--every", "1m")).contains("needs --timeline");
    assertThat(simulate.refusal(SCENARIO, "--timeline", csv, "--jobs", csv)).contains("both name");
    assertThat(simulate.refusal(SCENARIO, "--timeline", folder.resolve("scenario.yaml")))
        .contains("would overwrite");
  }

  private static double[] column(List<Map<String, String>> rows, String name) {
    return rows.stream().mapToDouble(row -> Double.parseDouble(row.get(name))).toArray();
  }

  private static List<Map<String, String>> rows(Path csv) throws IOException {
    try (Stream<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(csv).stream()) {
      return rows.map(NamedCsvRecord::getFieldsAsMap).toList();
    }
  }
}
