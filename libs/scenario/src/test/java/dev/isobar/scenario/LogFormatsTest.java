package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.arrivals;
import static dev.isobar.scenario.Scenarios.durations;
import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogFormatsTest {
  private static final String SWF =
      """
      ; MaxJobs: 99
      ;
        1  10 -1 100  4 -1 -1  8 600 -1 1 1 1 -1 -1  2 -1 -1
        2  20 -1   0  4 -1 -1 -1  -1 -1 5 1 1 -1 -1  1 -1 -1
        3  30 -1  50 -1 -1 -1 -1  -1 -1 1 1 1 -1 -1  1 -1 -1
        4   5 -1 2.5  2 -1 -1 -1  -1 -1 0 1 1 -1 -1 -1 -1 -1
        5  40 -1
      """;

  private static final String COUNTS =
      "DateTime,Calls\n2003-03-03 07:00,300\n2003-03-03 07:05,0\n2003-03-03 07:10,2\n2003-03-03 08:00,5\n";

  @TempDir Path folder;

  @Test
  void swfUsesRequestedCoresAndTimeAndCountsWhatItSkips() {
    Workload workload = trace(folder, SWF, "origin: partition");
    assertThat(jobs(workload))
        .extracting(Job::id, Job::arrival, Job::cores, Job::estimate, Job::origin)
        .containsExactly(
            tuple("4", 5 * Time.SECOND, 2 * Cores.ONE, 2_500_000L, Job.NO_ORIGIN),
            tuple("1", 10 * Time.SECOND, 8 * Cores.ONE, 10 * Time.MINUTE, 1));
    assertThat(workload.notes().rows()).isEqualTo(5);
    assertThat(workload.notes().skipped())
        .isEqualTo(Map.of("no run time", 1L, "no processors", 1L, "unreadable", 1L));
    assertThat(workload.notes().warnings()).singleElement().asString().contains("line 7");
    assertThat(jobs(trace(folder, SWF))).extracting(Job::origin).containsOnly(Job.NO_ORIGIN);
    assertThat(jobs(trace(folder, SWF, "origins: {2: eu}")).get(1).origin()).isZero();
  }

  @Test
  void aLogWithManyUnreadableRowsIsRefused() {
    assertThatThrownBy(() -> jobs(trace(folder, SWF + "6 x\n")))
        .hasMessageContaining("line 7")
        .hasMessageContaining("2 of 6 rows are unreadable");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "|"})
  void aBarInAJobsNameDoesNotChangeItsPartition(String lineEnd) {
    String log =
        """
        JobID|Submit|Elapsed|ReqCPUS|JobName|Partition
        1|2024-01-01T10:00:00|00:01:00|1|plain|us
        2|2024-01-01T10:00:01|00:01:00|1|plain|eu
        3|2024-01-01T10:00:02|00:01:00|1|cat x|sort|us
        """;
    List<Job> jobs = jobs(trace(folder, log.replace("\n", lineEnd + "\n"), "origin: partition"));
    assertThat(jobs).extracting(Job::origin).containsExactly(1, 0, 1);
  }

  @Test
  void aBarInEitherTextAroundThePartitionLeavesItAlone() {
    String log =
        """
        JobID|Submit|Elapsed|ReqCPUS|JobName|Partition|SubmitLine
        1|2024-01-01T10:00:00|00:01:00|1|plain|us|sbatch job
        2|2024-01-01T10:00:01|00:01:00|1|wrap|eu|sbatch --wrap cat x | sort
        3|2024-01-01T10:00:02|00:01:00|1|cat x|sort|us|sbatch job
        """;
    assertThat(jobs(trace(folder, log, "origin: partition")))
        .extracting(Job::origin)
        .containsExactly(1, 0, 1);
  }

  @Test
  void sacctSkipsStepsAndReadsItsOwnSpellings() {
    Workload workload =
        trace(
            folder,
            """
            JobID|JobName|User|Submit|Elapsed|Timelimit|ReqCPUS|AllocCPUS
            7_1|"a|alice|2024-01-01T10:00:00|1-00:00:01|2-00:00:00|2|4
            7_1.batch|batch||2024-01-01T10:00:05|1-00:00:01||4|4
            8|cat x|sort|bob|2024-01-01T10:01:00|01:30|UNLIMITED|0|1K
            9|never|bob|2024-01-01T10:02:00|00:00:00|Partition_Limit|1|0
            """);
    assertThat(jobs(workload))
        .extracting(Job::id, Job::arrival, Job::duration, Job::estimate, Job::cores)
        .containsExactly(
            tuple("7_1", 0L, Time.DAY + Time.SECOND, 2 * Time.DAY, 4 * Cores.ONE),
            tuple("8", Time.MINUTE, 90 * Time.SECOND, 90 * Time.SECOND, 1024 * Cores.ONE));
    assertThat(workload.notes().skipped()).isEqualTo(Map.of("job step", 1L, "no run time", 1L));
  }

  @Test
  void sacctWithNoHeaderIsReadOnlyWhereItsSumsProveTheColumns() {
    String rows =
        """
        COMPLETED|11|1|2024-01-01T10:00:00|2024-01-01T10:00:10|2024-01-01T10:01:10|00:01:00|4|00:04:00
        COMPLETED|12|1|2024-01-01T10:00:20|2024-01-01T10:00:50|2024-01-01T10:01:00|00:00:10|4|00:00:40
        """;
    assertThat(jobs(trace(folder, rows)))
        .extracting(Job::id, Job::arrival, Job::duration, Job::cores)
        .containsExactly(
            tuple("11", 0L, Time.MINUTE, 4 * Cores.ONE),
            tuple("12", 20 * Time.SECOND, 10 * Time.SECOND, 4 * Cores.ONE));
    String unproven = rows.replaceAll("\\|[\\d:]+\n", "\n");
    assertThatThrownBy(() -> jobs(trace(folder, unproven))).hasMessageContaining("set header");
    assertThat(
            jobs(
                trace(
                    folder,
                    unproven,
                    "header: 'State,JobID%20,NNodes,Submit,Start,End,Elapsed,NCPUS'")))
        .extracting(Job::cores)
        .containsExactly(4 * Cores.ONE, 4 * Cores.ONE);
  }

  @Test
  void anAsteriskCallThatRingsSeveralPhonesCountsOnceForItsWholeLength() {
    Workload workload =
        trace(
            folder,
            asterisk("SIP/a-01", "10:00:30", 0, "\"1704103230.9\",\"\",\"\",\"1704103230.9\",4")
                + asterisk(
                    "Local/b-02;2", "10:00:00", 15, "\"1704103200.2\",\"\",\"\",\"1704103200.1\",1")
                + asterisk(
                    "SIP/a-03", "10:00:10", 50, "\"1704103200.1\",\"\",\"\",\"1704103200.1\",2"));
    List<Job> calls = jobs(workload);
    assertThat(calls)
        .extracting(Job::id, Job::kind, Job::arrival, Job::duration)
        .containsExactly(
            tuple("1", JobKind.VOIP, 0L, Time.MINUTE),
            tuple("2", JobKind.VOIP, 30 * Time.SECOND, 0L));
    assertThat(workload.notes().skipped()).isEqualTo(Map.of("another row of the same call", 1L));
    assertThat(calls + " " + workload.notes()).doesNotContain("5550100", "Ann");
  }

  @Test
  void withNoIdsRowsOfOneChannelAreOneCallOnlyWhileTheyOverlap() {
    String rows =
        asterisk("DAHDI/1-1", "10:00:00", 20, "")
            + asterisk("DAHDI/1-1", "10:00:00", 30, "")
            + asterisk("DAHDI/1-1", "10:00:40", 5, "");
    assertThat(durations(trace(folder, rows))).containsExactly(30.0, 5.0);
  }

  @Test
  void theRowsOfACallAreJoinedHoweverFarApartTheyStand() {
    List<String> rows = new ArrayList<>();
    for (int call = 0; call < 500; call++) {
      long start = 1_704_067_200 + call * 60L;
      rows.add("%d,10,0,%d\n".formatted(start, call));
      rows.add("%d,%d,0,%d\n".formatted(start + 100, call % 7 * 500, call));
    }
    Collections.shuffle(rows.subList(0, 600), new Random(1));
    Workload workload = trace(folder, "start,duration,billsec,linkedid\n" + String.join("", rows));
    assertThat(workload.play(Scenarios::durations))
        .isEqualTo(IntStream.range(0, 500).mapToObj(call -> 100.0 + call % 7 * 500).toList());
  }

  @Test
  void freeSwitchLegsOfOneCallCountOnceAndLostSecondsAreReported() {
    Workload workload =
        trace(
            folder,
            """
            Ann,100,200,default,2020/2/10 22:41,2020/2/10 22:41,2020/2/10 22:41,11,9,NORMAL_CLEARING,aaa,bbb,,PCMU,PCMU
            Ann,100,200,default,2020/2/10 22:41,2020/2/10 22:41,2020/2/10 22:41,10,9,NORMAL_CLEARING,bbb,,,PCMU,PCMU
            ,0,100,default,2020/2/10 22:40,,2020/2/10 22:40,2,0,NO_USER_RESPONSE,ccc,,,,
            """);
    assertThat(durations(workload)).containsExactly(2.0, 11.0);
    assertThat(workload.notes().warnings())
        .singleElement()
        .asString()
        .contains("lost their seconds");
  }

  @Test
  void callRecordsFromADatabaseAreReadByTheirHeader() {
    String export =
        "calldate,src,duration,billsec,uniqueid\n2024-01-01 10:00:05,100,30,0,1.1\n2024-01-01 10:00:05,100,40,9,1.1\n";
    assertThat(durations(trace(folder, export))).containsExactly(40.0);
  }

  @Test
  void countsBecomeCallsWithinTheirIntervalsAndGapsAreReported() {
    Workload workload = trace(folder, COUNTS, "duration: 3m");
    List<Double> arrivals = arrivals(workload);
    assertThat(arrivals).isSorted().hasSize(307);
    assertThat(arrivals.subList(0, 300))
        .allMatch(time -> time < 300)
        .filteredOn(time -> time < 150)
        .hasSizeBetween(120, 180);
    assertThat(arrivals.subList(302, 307)).allMatch(time -> time >= 3600 && time < 3900);
    assertThat(workload.notes().warnings()).singleElement().asString().contains("1, of 45m in all");
    assertThat(workload.variesWithSeed()).isTrue();
    assertThat(
            jobs(
                trace(
                    folder, COUNTS, "duration: 3m, from: 2003-03-03 07:10, to: 2003-03-03 08:00")))
        .hasSize(2);
  }

  @Test
  void countsNeedAStatedDuration() {
    assertThatThrownBy(() -> jobs(trace(folder, COUNTS)))
        .hasMessageStartingWith("scenario, line 2: workload.0.duration is required");
  }

  private static String asterisk(String channel, String start, int duration, String optional) {
    return ("\"\",\"5550100\",\"200\",\"in\",\"\"\"Ann, B\"\" <5550100>\",\"%s\",\"\",\"Dial\",\"SIP/200,20\","
            + "\"2024-01-01 %s\",,\"2024-01-01 10:01:00\",%d,0,\"NO ANSWER\",\"DOCUMENTATION\"%s\n")
        .formatted(channel, start, duration, optional.isEmpty() ? "" : "," + optional);
  }
}
