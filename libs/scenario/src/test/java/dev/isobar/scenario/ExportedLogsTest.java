package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.arrivals;
import static dev.isobar.scenario.Scenarios.durations;
import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Logs as schedulers, switches and spreadsheets really write them. In the tables, ~ ends a line.
 */
class ExportedLogsTest {
  private static final String SWF_REST = " 1 -1 -1 1 60 -1 1 1 1 1 1 1 -1 -1\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
    ReqCPUS|AllocCPUS|ReqMem ! 1|48|2G ! 48 ! 2048
    ReqCPUS|AllocCPUS|ReqMem ! 3|0|500Mc ! 3 ! 1500
    NCPUS|NNodes|ReqMem ! 8|2|1Gn ! 8 ! 2048
    ReqCPUS|ReqMem|AllocTRES ! 1|1G|billing=9,cpu=64,mem=1.5T,node=1 ! 64 ! 1572864
    NCPUS|ReqMem ! 2|0? ! 2 ! 0
    """)
  void aSlurmJobHoldsWhatItWasAllocated(String columns, String cells, long cores, double memory) {
    assertThat(
            jobs(
                trace(
                    folder,
                    "JobID|Submit|Elapsed|"
                        + columns
                        + "\n1|2024-01-01T10:00:00|00:01:00|"
                        + cells)))
        .extracting(Job::cores, job -> job.options().memory())
        .containsExactly(tuple(cores * Cores.ONE, memory));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
    AllocTRES ! cpu=4,gres/gpu=2,mem=1G ! 2
    AllocTRES ! cpu=4,gres/gpu:a100=2,gres/gpu=2 ! 2
    AllocTRES ! cpu=4,gres/gpu:a100=2,gres/gpu:1g.5gb=1 ! 3
    AllocTRES ! cpu=4,gres/gpu=3,gres/gpu:a100=2 ! 3
    AllocTRES ! cpu=4,gres/gpu=1,gres/gpumem=40G,gres/gpuutil=90,gres/shard=8 ! 1
    AllocTRES ! cpu=4,gres/gpumem=0 ! 0
    ReqTRES|AllocTRES ! cpu=1,gres/gpu=1|cpu=4,gres/gpu=4 ! 4
    ReqTRES|AllocTRES ! cpu=1,gres/gpu=1| ! 1
    NCPUS|AllocGRES ! 4|gpu:2 ! 2
    NCPUS|AllocGRES ! 4|gpu:v100:2(IDX:0,2) ! 2
    """)
  void aSlurmJobsGpusAreCountedOnce(String columns, String cells, int gpus) throws IOException {
    Files.writeString(
        folder.resolve("log.txt"),
        "JobID|Submit|Elapsed|" + columns + "\n1|2024-01-01T10:00:00|00:01:00|" + cells);

    assertThat(jobs(playedOn("{name: a, gpusPerServer: 4}")))
        .extracting(job -> job.options().gpus())
        .containsExactly(gpus);
  }

  @Test
  void gpusOfALogAreLeftOutAndNamedWhereNoSiteHasAny() throws IOException {
    Files.writeString(
        folder.resolve("log.txt"),
        "JobID|Submit|Elapsed|AllocTRES\n1|2024-01-01T10:00:00|00:01:00|cpu=1,gres/gpu=2");
    Workload workload = playedOn("{name: a}");

    assertThat(jobs(workload)).extracting(job -> job.options().gpus()).containsExactly(0);
    assertThat(workload.notes().assumptions())
        .contains(
            "log.txt: the GPUs of its jobs are not used, since no site states gpusPerServer.");
  }

  @Test
  void aSiteThatIsMadeFromALogHasTheGpusThatItsJobsNeed() throws IOException {
    Files.writeString(
        folder.resolve("log.txt"),
        """
        JobID|Submit|Elapsed|Partition|AllocTRES
        1|2024-01-01T10:00:00|01:00:00|cpu|cpu=1
        2|2024-01-01T11:00:00|01:00:00|gpu|cpu=1,gres/gpu=8
        """);

    assertThat(
            onSite("{fromTrace: 50%, coresPerProcessor: 8, gpusPerServer: 4}").federation().sites())
        .extracting(Site::name, Site::gpus)
        .containsExactly(tuple("cpu", 0), tuple("gpu", 16));
  }

  private Workload playedOn(String site) {
    return onSite(site).workload();
  }

  private Scenario onSite(String site) {
    return ScenarioFile.parse("sites: [" + site + "]\nworkload: [{trace: log.txt}]", folder)
        .scenario();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Comment|Constraints|Elapsed|JobID|JobName|NCPUS|Submit~|a|b|00:00:07|1|x|4|y|2|2024-01-01T10:00:00~c|d|e|00:00:08|2|z|2|2024-01-01T10:00:01",
        "JobID|Submit|Elapsed|NCPUS|SubmitLine~1|2024-01-01T10:00:00|00:00:07|2|sh -c a &&~b | c~5~2|2024-01-01T10:00:01|00:00:08|2|d",
        "JobID|JobName|Submit|Elapsed|NCPUS~1|two~more~lines|2024-01-01T10:00:00|00:00:07|2~2|\"d|2024-01-01T10:00:01|00:00:08|2",
        "JobID,Submit,Elapsed,NCPUS~1.0,2024-01-01T10:00:00,00:00:07,2~1.batch,2024-01-01T10:00:00,00:00:07,2~1.0,2024-01-01T10:00:00,00:00:07,2~2.0,2024-01-01T10:00:01,00:00:08,2",
        "JobID,Submit,Elapsed,NCPUS,Partition~1,2024-01-01T10:00:00,00:00:07,2,p~1,2024-01-01T10:00:00,00:00:06,2,~2,2024-01-01T10:00:01,00:00:08,2,p",
        "JobID|Submit|Start|End|NCPUS~1|2024-01-01T10:00:00|2024-01-01T10:00:00|2024-01-01T10:00:07|2~3|2024-01-01T10:00:00|None|2024-01-01T11:00:00|9~2|2024-01-01T10:00:01|2024-01-01T10:00:02|2024-01-01T10:00:10|2"
      })
  void sacctGivesTheSameJobsWhateverElseItsRowsHold(String text) {
    Workload workload = trace(folder, text.replace('~', '\n'));
    assertThat(jobs(workload))
        .extracting(Job::id, Job::duration, Job::cores)
        .containsExactly(
            tuple("1", 7 * Time.SECOND, 2 * Cores.ONE), tuple("2", 8 * Time.SECOND, 2 * Cores.ONE));
    assertThat(workload.notes().warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"Dan \"D\" Jr\"",
        "\"Dan 5\" Jr\"",
        "\"Dan \"D\"\"",
        "\"\"Doe, Jo\" <201>\"",
        "\"Jo\" <201>",
        "Jo \"J",
        "\"a,\"\"b\"\",\nc\"",
        "\"\"\"\"",
        "\"a|b;c\"",
        "\",\""
      })
  void freeTextSpoilsNoRow(String name) {
    String rows =
        IntStream.range(1, 4)
            .mapToObj(
                call ->
                    name
                        + ",\"2024-01-01 10:00:0"
                        + call
                        + "\","
                        + call
                        + ",0,\""
                        + call
                        + ".1\"\n")
            .collect(Collectors.joining());
    assertThat(durations(trace(folder, "clid,calldate,duration,billsec,uniqueid\n" + rows)))
        .containsExactly(1.0, 2.0, 3.0);
  }

  @Test
  void aQuoteThatIsNeverClosedLosesNoRowInSilence() {
    assertThatThrownBy(
            () -> jobs(trace(folder, "arrival,duration,note\n0,5,\"open\n1,5,b\n2,5,\"c\"\n")))
        .hasMessageContaining("line 2: a quote is never closed");
  }

  @Test
  void aJobThatNeverStartedOrCameBeforeTheTraceDoesNotRun() {
    Workload workload =
        trace(
            folder,
            "made,began,ended,milli\n-5,0,9,1000\n0,10,110,2000\n5,,7205,1000\n6,NULL,7205,1000\n",
            "columns: {arrival: made, start: began, end: ended, cores: {name: milli, unit: 0.001}}");
    assertThat(jobs(workload))
        .extracting(Job::duration, Job::cores)
        .containsExactly(tuple(100 * Time.SECOND, 2 * Cores.ONE));
    assertThat(workload.notes().skipped())
        .isEqualTo(Map.of("never started", 2L, "arrived before the trace began", 1L));
  }

  @Test
  void aStartIn1970IsNoStart() {
    String rows =
        """
        1|2024-03-01T10:00:00|2024-03-01T10:05:00|2024-03-01T11:05:00|4
        2|2024-03-01T10:10:00|1970-01-01T01:00:00|2024-03-01T11:05:00|4
        """;
    for (String keys : new String[] {"", "columns: {arrival: Submit, start: Start, end: End}"}) {
      Workload workload = trace(folder, "JobID|Submit|Start|End|AllocCPUS\n" + rows, keys);
      assertThat(jobs(workload)).extracting(Job::duration).containsExactly(Time.HOUR);
      assertThat(workload.notes().skipped()).isEqualTo(Map.of("never started", 1L));
    }
  }

  @Test
  void aFewEarlyJobsArriveWhenThePeriodStarts() {
    long start = 1_704_067_200;
    String log =
        "JobID|Submit|Elapsed|NCPUS\n"
            + LongStream.concat(
                    LongStream.of(-2_000_000, -500_000),
                    LongStream.range(0, 300).map(job -> job * 1000))
                .mapToObj(time -> (start + time) + "|" + (start + time) + "|00:01:00|1\n")
                .collect(Collectors.joining());
    Workload workload = trace(folder, log);
    List<Double> arrivals = workload.play(Scenarios::arrivals);
    assertThat(arrivals)
        .hasSize(302)
        .startsWith(0.0, 0.0, 0.0, 1000.0)
        .endsWith(299_000.0)
        .isEqualTo(arrivals(trace(folder, log)));
    assertThat(workload.notes().warnings())
        .singleElement()
        .asString()
        .contains("where its period starts: 2");
    assertThat(arrivals(trace(folder, log, "from: 2023-12-01")).get(2)).isEqualTo(31 * 86_400.0);
  }

  @Test
  void aLogsOwnWaitsAreSummedUpOverTheJobsThatAreUsed() {
    Workload swf =
        trace(
            folder,
            "1 0 10 60"
                + SWF_REST
                + "2 1 30 60"
                + SWF_REST
                + "3 2 -1 60"
                + SWF_REST
                + "4 3 900 0"
                + SWF_REST
                + "5 99 900 60"
                + SWF_REST,
            "to: 50s");
    jobs(swf);
    assertThat(swf.notes().recordedWaits())
        .extracting(waits -> waits.count(), waits -> waits.mean(), waits -> waits.max())
        .containsExactly(2L, 20.0, 30.0);
    assertThat(swf.notes().recordedWaits().p50()).isCloseTo(10, within(0.1));
    assertThat(swf.notes().recordedWaits().p95()).isCloseTo(30, within(0.3));
    Workload sacct =
        trace(
            folder,
            "JobID|Submit|Start|Elapsed|NCPUS\n1|2024-10-27T02:50:00|2024-10-27T02:10:00|00:01:00|1\n",
            "zone: Europe/Berlin");
    jobs(sacct);
    assertThat(sacct.notes().recordedWaits().mean()).isEqualTo(20 * 60);
  }

  @Test
  void theRepeatedAutumnHourKeepsItsOrder() {
    assertThat(
            arrivals(
                trace(
                    folder,
                    "arrival,duration\n2024-10-27 02:30,1\n2024-10-27 02:10,1\n2024-10-27 02:40,1\n2024-10-27 03:00,1",
                    "zone: Europe/Berlin")))
        .containsExactly(0.0, 2400.0, 4200.0, 5400.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TimeZoneString: US/Pacific", "TimeZone: -25200"})
  void anSwfLogIsInTheZoneOfItsHeader(String zone) {
    String log = "; UnixStartTime: 749458803\n; " + zone + "\n1 0 0 60" + SWF_REST;
    assertThat(arrivals(trace(folder, log, "align: midnight"))).containsExactly(3.0);
    assertThat(arrivals(trace(folder, log, "from: 1993-10-01"))).containsExactly(3.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
    Date,Hour,Calls~2024-06-03,0,0~2024-06-03,1,50 ! ``
    Date,Hour,Calls~2024-06-03,1,0~2024-06-03,2,50 ! firstHour: 1
    Date,Hour,Calls~2024-06-03,1,0~2024-06-03,2,50~2024-06-03,24,0 ! ``
    Date,Interval,Offered~2024-06-03,00:00 - 01:00,0~2024-06-03,01:00 - 02:00,50 ! ``
    Date,Interval,Offered~2024-06-03,00:00-01:00,0~2024-06-03,01:00-02:00,50 ! ``
    """)
  void countsTakeADateAndAnHourOrARange(String text, String keys) {
    assertThat(
            arrivals(trace(folder, text.replace('~', '\n'), "duration: 1, align: midnight", keys)))
        .hasSize(50)
        .allMatch(time -> time >= 3600 && time < 7200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
    cdrRecordType,dateTimeOrigination,dateTimeDisconnect,duration~INTEGER,INTEGER,INTEGER,INTEGER~1,1700000000,1700000065,60 ! {arrival: dateTimeOrigination, end: dateTimeDisconnect}
    Call 7,0001_1,00:01:00,2024/03/01 10:00:00,2024/03/01 10:00:05,2024/03/01 10:01:05,TerminatedBySrc ! {arrival: 4, end: 6}
    """)
  void callRecordsOfCiscoAnd3cxAreReadThroughColumns(String text, String columns) {
    assertThat(durations(trace(folder, text.replace('~', '\n'), "kind: voip, columns: " + columns)))
        .containsExactly(65.0);
  }

  @Test
  void aRepeatedIdNeverTakesThatOfAnotherJob() {
    assertThat(jobs(trace(folder, "id,arrival,duration\na,0,1\na,1,1\na~2,2,1\n")))
        .extracting(Job::id)
        .containsExactly("a", "a~3", "a~2");
  }

  @Test
  void notationIsSettledByARowFarBelowAndOnlyByColumnsThatAreRead() {
    String open = "arrival;duration\n" + "01/02/2024;1.500\n".repeat(1500);
    assertThat(jobs(trace(folder, open + "01/13/2024;2,5\n")))
        .extracting(Job::arrival, Job::duration)
        .startsWith(tuple(0L, 1500 * Time.SECOND))
        .endsWith(tuple(11 * Time.DAY, 2_500_000L));
    assertThatThrownBy(() -> jobs(trace(folder, "arrival;duration;version\n0;1.500;2.5\n")))
        .hasMessageContaining("set decimal");
    assertThatThrownBy(
            () -> jobs(trace(folder, "arrival;duration\n" + "0;2,5\n".repeat(1500) + "0;2.5\n")))
        .hasMessageContaining("line 1502: '2.5' has another decimal mark");
  }

  @Test
  void aRunSaysHowItReadATrace() {
    Workload workload =
        trace(
            folder,
            "Made,Took,Disks\n2024-03-01 10:00,5,1\n2024-03-02 11:00,5,1\n",
            "columns: {arrival: Made, duration: {name: Took, unit: 1m}}, zone: Asia/Tokyo");
    jobs(workload);
    assertThat(workload.notes().assumptions())
        .contains(
            "jobs.csv: read as csv, with arrival from Made, duration from Took times 60; its jobs arrive from 2024-03-01T10:00+09:00 to 2024-03-02T11:00+09:00.",
            "jobs.csv: these columns were not used: Disks.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
    [{"submit": 1}] ! `` ! this is JSON
    q:n1:staff:ann:sim:41:sge:0:1700000000:1700000060:1700000090:0:0:30 ! columns: {arrival: 9, duration: 14} ! Grid Engine's accounting, with colons
    "JOB_FINISH" "10.1" 1700000000 7 ! `` ! this is LSF's
    Id   Sent    Ran~---- ------- -----~1    10:00   5 ! `` ! fixed width
    1,1,5,7,1700000000,1,0,3,2,2,0,1,4,3,2,4,2,0,0,0,1700000005 ! `` ! as in columns:
    ReqCPUS|Submit|State~2|2024-06-03T08:00:00|COMPLETED ! `` ! sacct output that lacks JobID and Elapsed
    JobID^|^Submit^|^Elapsed^|^NCPUS~1^|^2024-06-03T08:00:00^|^00:10:00^|^2 ! `` ! a delimiter of several characters
    2024-06-13 08:00:03,a,201,202,in,SIP/1,SIP/2,Dial,x,60,55,ANSWERED ! format: asterisk ! header=calldate,clid
    arrival,duration~0,1 ! interval: 5m ! interval is for counts of calls
    arrival,duration~0,1 ! header: [duration, arrival] ! has a header of its own
    arrival,duration,site~0,1,eu ! columns: {origin: {name: site, unit: 2}} ! unit is only for numbers and times
    time,n,s~2024-06-03,1,5 ! columns: {count: n, duration: s}, duration: 1 ! duration is not read from counts
    """)
  void whatIsNotReadIsNamed(String text, String keys, String message) {
    assertThatThrownBy(() -> jobs(trace(folder, text.replace('~', '\n'), keys)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
