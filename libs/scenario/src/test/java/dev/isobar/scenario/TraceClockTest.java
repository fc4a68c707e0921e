package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.arrivals;
import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.trace;
import static dev.isobar.scenario.Scenarios.workload;
import static dev.isobar.scenario.Scenarios.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceClockTest {
  private static final String BOTH =
      "workload: [{trace: a.csv, zone: Europe/Berlin}, {trace: b.csv}]\n";

  @TempDir Path folder;

  @BeforeEach
  void writeTraces() {
    write(folder, "a.csv", "arrival,duration\n2024-01-10 11:00,1\n2024-01-10 11:10,1\n");
    write(folder, "b.csv", "arrival,duration\n2024-01-10 10:05,1\n");
  }

  @Test
  void datedTracesShareACalendarAcrossZones() {
    Workload workload = workload(folder, BOTH);
    assertThat(arrivals(workload)).containsExactly(0.0, 300.0, 600.0);
    assertThat(workload.notes().warnings()).isEmpty();
    assertThat(workload.notes().assumptions()).contains("b.csv: time 0 is 2024-01-10T10:00Z.");
    assertThat(workload.variesWithSeed()).isFalse();
  }

  @Test
  void timeZeroIsTheEarliestJobEvenIfItsRowComesLast() {
    write(folder, "a.csv", "arrival,duration\n2024-01-10 11:10,1\n2024-01-10 11:00,1\n");
    assertThat(workload(folder, "workload: {trace: a.csv}").play(Scenarios::arrivals))
        .containsExactly(0.0, 600.0);
    assertThat(workload(folder, BOTH).play(Scenarios::arrivals)).containsExactly(0.0, 300.0, 600.0);
  }

  @Test
  void tracesThatDoNotOverlapAreWarnedOfAndCanBeAligned() {
    write(folder, "b.csv", "arrival,duration\n2023-06-01 11:05,1\n");
    Workload apart = workload(folder, BOTH);
    jobs(apart);
    assertThat(apart.notes().warnings()).singleElement().asString().contains("do not overlap");
    assertThat(arrivals(workload(folder, BOTH + "clock: {align: start}")))
        .containsExactly(0.0, 0.0, 600.0);
    assertThat(arrivals(workload(folder, BOTH + "clock: {align: midnight}")))
        .containsExactly(39_600.0, 39_900.0, 40_200.0);
  }

  @Test
  void fromAndToCutAllTracesAndCountWhatTheyLeaveOut() {
    Workload workload =
        workload(folder, BOTH + "clock: {from: 2024-01-10 10:01, to: 2024-01-10 10:10}");
    assertThat(arrivals(workload)).containsExactly(240.0);
    assertThat(workload.notes().skipped()).isEqualTo(Map.of("outside from and to", 2L));
    assertThat(
            arrivals(
                trace(folder, "arrival,duration\n5,1\n70,1\n130,1", "from: 1m, to: 2m, shift: 3s")))
        .containsExactly(13.0);
  }

  @Test
  void anSwfLogIsCutByDateThroughItsHeader() {
    String log =
        "; UnixStartTime: 1704067200\n1 86410 -1 5 1 -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 -1 -1\n";
    assertThat(arrivals(trace(folder, log))).containsExactly(86_410.0);
    assertThat(arrivals(trace(folder, log, "from: 2024-01-02"))).containsExactly(10.0);
    assertThatThrownBy(() -> jobs(trace(folder, "arrival,duration\n5,1", "from: 2024-01-02")))
        .hasMessageContaining("has no dates");
  }

  @Test
  void aChangeToSummerTimeAddsNoHour() {
    String night = "arrival,duration\n2024-03-31 01:59,1\n2024-03-31 03:00,1";
    assertThat(arrivals(trace(folder, night, "zone: Europe/Berlin"))).containsExactly(0.0, 60.0);
  }

  @Test
  void loadSpeedsArrivalsUpUntilTheSitesAreThatBusy() {
    String text = "arrival,duration\n0,100\n1000,300";
    // 400 core-seconds keep half of 16 cores busy for 50 seconds.
    assertThat(arrivals(trace(folder, text, "load: 50%"))).containsExactly(0.0, 50.0);
    assertThat(arrivals(trace(folder, text, "speedUp: 4"))).containsExactly(0.0, 250.0);
  }

  @Test
  void scaleRepeatsOrThinsJobsAndKeepsTheClock() {
    String text =
        "id,arrival,duration\n"
            + IntStream.range(0, 2000)
                .mapToObj(row -> row + "," + row * 10 + ",1\n")
                .collect(Collectors.joining());
    List<Job> more = jobs(trace(folder, text, "scale: 2.5"));
    assertThat(more)
        .hasSizeBetween(4900, 5100)
        .isSortedAccordingTo(Comparator.comparingLong(Job::arrival));
    assertThat(more).extracting(Job::id).doesNotHaveDuplicates();
    assertThat(more.get(more.size() - 1).arrival())
        .isBetween(19_990 * Time.SECOND, 20_900 * Time.SECOND);
    Workload fewer = trace(folder, text, "scale: 25%");
    int kept = jobs(fewer).size();
    assertThat(kept).isBetween(430, 570);
    assertThat(fewer.notes().skipped()).isEqualTo(Map.of("thinned out by scale", 2000L - kept));
  }
}
