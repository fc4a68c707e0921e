package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.arrivals;
import static dev.isobar.scenario.Scenarios.durations;
import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.trace;
import static dev.isobar.scenario.Scenarios.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTraceTest {
  private static final String CLEAN =
      "id,arrival,duration,kind,origin\na,0,1234.5,batch,eu\nb,90,2.125,voip,us\n";

  @TempDir Path folder;

  @Test
  void columnsGiveEveryJobFieldAndTheScenarioGivesDefaults() {
    List<Job> jobs =
        jobs(
            trace(
                folder,
                """
                id,arrival,duration,cores,origin,estimate,patience,group,deadline,requires,pinned,talksTo,memory,bandwidth,codec
                a,1.5,0,2,us,9,3,app,60,gpu ssd,true,b:0.5,100,10,g729
                b,2,5
                """,
                "origin: eu, cores: 4, memory: 7"));
    JobOptions options =
        JobOptions.builder()
            .deadline(Time.MINUTE)
            .requires(List.of("gpu", "ssd"))
            .pinned(true)
            .talksTo(Map.of("b", 0.5))
            .memory(100)
            .bandwidth(10)
            .codec(Codec.G729)
            .build();
    assertThat(jobs.get(0))
        .isEqualTo(
            new Job(
                "a",
                JobKind.BATCH,
                1_500_000,
                0,
                2 * Cores.ONE,
                1,
                9 * Time.SECOND,
                3 * Time.SECOND,
                "app",
                options));
    assertThat(jobs.get(1))
        .extracting(Job::origin, Job::cores, job -> job.options().memory())
        .containsExactly(0, 4 * Cores.ONE, 7.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffid,arrival,duration,kind,origin\r\na,0,1234.5,batch,eu\r\nb,90,2.125,voip,us",
        "sep=;\nID;Arrival;Duration (s);Kind;Origin\na;0;1.234,5;BATCH;EU\nb;90;2,125;VoIP;Us\n",
        "Jobs of March,,,,\n\nid, arrival, duration, kind, origin\n,,,,\na, 0, \"1234.5\", batch, eu\n\nb, 90, 2.125, voip, us\nTotal,90,1236.625,,\n",
        "# id,arrival,duration,kind,origin\na,0,\"1,234.5\",batch,eu\n# a remark\nb,90,2.125,voip,us\n",
        "origin\tduration\tarrival\tid\tkind\nus\t2.1250\t1700000090\tb\tvoip\neu\t0:20:34.5\t1700000000\ta\tbatch\n",
        "id,arrival,duration,kind,origin\na,2024-03-01T23:59:00+01:00,1234.5,batch,eu\nid,arrival,duration,kind,origin\nb,2024-03-01 23:00:30Z,2125ms,voip,us\n",
        "id,arrival,duration,kind,origin\na,3/12/24 11:59:00 PM,1234.5,batch,eu\nb,3/13/24 12:00:30 AM,2.125,voip,us\n",
        "id;arrival;duration;kind;origin\na;01.02.2024 23:59;1 234,5;batch;eu\nb;2 Feb 2024 00:00:30;2,125;voip;us\n"
      })
  void aFileSavedAnotherWayGivesTheSameJobs(String text) {
    List<Job> expected = jobs(trace(folder, CLEAN));
    assertThat(jobs(trace(folder, text))).hasSize(2).isEqualTo(expected);
  }

  @Test
  void gzipAndUtf16GiveTheSameJobs() throws IOException {
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
      packed.write(CLEAN.getBytes(StandardCharsets.UTF_16));
    }
    assertThat(jobs(workload(folder, "workload: {trace: a.csv.gz}")))
        .isEqualTo(jobs(trace(folder, CLEAN)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          arrival;duration~0;1.500                       | line 2: '1.500' could be a fraction or thousands
          arrival,duration~0,1.500~1,"2,5"               | line 2: '1.500' could be a fraction or thousands
          arrival\tduration~0\t950~1\t1.200             | line 3: '1.200' could be a fraction or thousands
          arrival,duration~0,1,5                         | line 2: the row has 3 cells, but the header has 2
          arrival,duration~01/02/2024 10:00,5            | line 2: '01/02/2024 10:00' could have the day or the month first
          arrival,duration~45362.38544,5                 | line 2: '45362.38544' could be seconds or a spreadsheet's date
          arrival,duration~1700000000000,5               | line 2: arrival is too large for seconds
          arrival,duration~2024-02-30 10:00,5            | line 2: arrival must be a date that exists
          arrival,duration~2024-02-01 10:00,5~7,5        | line 3: arrival is not a date, as earlier ones are
          arrival,duration~13/1/2024,5~1/14/2024,5       | line 3: some dates of this file have the day first
          arrival,duration~0,0:10:00~1,0:70:00           | line 3: duration must be a time
          arrival,duration~0,1-2                         | line 2: duration must be a time
          arrival,duration~0,-5                          | line 2: duration must be from 0
          arrival,duration~0,NaN                         | line 2: duration must be a time
          arrival,duration,cores~0,5,1.5                 | line 2: cores must be a whole number
          arrival,duration,origin~0,5,usa                | line 2: origin 'usa' is not a site; did you mean us?
          arrival,duration,Duration~0,5,6                | line 1: two columns are named duration
          arrival,length~0,5                             | line 1: found no column duration
          submitted,duration~0,5                         | line 1: found no column arrival
          arrival,duration,note~0,5,"open~1,5,b~2,5,c    | line 2: a quote is never closed
          """)
  void whatIsWrongOrAmbiguousIsNamedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> jobs(trace(folder, text.replace('~', '\n'))))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("jobs.csv, " + message);
  }

  @Test
  void aNumberKeepsItsMicrosecondsHoweverItIsPrinted() {
    String text =
        "arrival,duration\n1700000000.000001,12.3456789012345678901234\n1700000000.999999,1.5e-3\n1700000001,+.5\n";
    assertThat(jobs(trace(folder, text)))
        .extracting(Job::arrival, Job::duration)
        .containsExactly(
            tuple(0L, 12_345_679L), tuple(999_998L, 1_500L), tuple(999_999L, 500_000L));
  }

  @Test
  void aPointMarksThousandsOnceAnEarlierNumberHasShownADecimalComma() {
    assertThat(durations(trace(folder, "arrival\tduration\n0\t2,5\n1\t1.234\n")))
        .containsExactly(2.5, 1234.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"12.345", "12,345"})
  void aFileThatHasUsedBothDecimalMarksCannotSettleAThousand(String number) {
    String text = "arrival\tduration\n0\t3.5\n1\t2,5\n2\t" + number + "\n";
    assertThatThrownBy(() -> durations(trace(folder, text)))
        .hasMessageContaining("could be a fraction or thousands");
  }

  @Test
  void datesOfOneLengthMayDifferInShape() {
    String text = "arrival,duration\n1/13/24 9:00,1\n11/3/24 9:00,1\n11/4/24 9:00,1\n";
    assertThat(arrivals(trace(folder, text))).containsExactly(0.0, 295 * 86_400.0, 296 * 86_400.0);
  }

  @Test
  void theUserSettlesWhatIsAmbiguous() {
    assertThat(durations(trace(folder, "arrival;duration\n0;1.500", "decimal: comma")))
        .containsExactly(1500.0);
    assertThat(
            arrivals(
                trace(
                    folder,
                    "arrival,duration\n01/02/2024,5\n01/03/2024,5",
                    "dateOrder: month-first")))
        .containsExactly(0.0, 86_400.0);
    assertThat(
            arrivals(
                trace(folder, "arrival,duration\n45362.25,5\n45362.50001,5", "serialDates: true")))
        .containsExactly(0.0, 21_601.0);
  }

  @Test
  void anyCsvIsReadThroughAMappingAndItsUsersStayOut() {
    Workload workload =
        trace(
            folder,
            "Group,Day,Clock,Millis,CPUs\nalice,2024-03-01,10:00,1500,2\nbob,2024-03-01,10:01,-1,2\neve,2024-03-01,10:02,500,1\n",
            "columns: {arrival: day, timeOfDay: clock, duration: {name: Millis, unit: 1ms}, cores: 5}");
    assertThat(jobs(workload))
        .extracting(Job::id, Job::arrival, Job::duration, Job::cores, Job::group)
        .containsExactly(
            tuple("1", 0L, 1_500_000L, 2 * Cores.ONE, null),
            tuple("2", 2 * Time.MINUTE, 500_000L, Cores.ONE, null));
    assertThat(workload.notes().rows()).isEqualTo(3);
    assertThat(workload.notes().skipped()).containsExactly(Map.entry("no run time", 1L));
    assertThat(durations(trace(folder, "10,12,20\n", "columns: {arrival: 1, start: 2, end: 3}")))
        .containsExactly(8.0);
    assertThat(durations(trace(folder, "x,10,7\n", "header: [user, arrival, duration]")))
        .containsExactly(7.0);
  }

  @Test
  void aMisspelledColumnIsNotIgnoredInSilence() {
    Workload workload = trace(folder, "arrival,duration,cpus\n0,1,4\n");
    jobs(workload);
    assertThat(workload.notes().warnings())
        .singleElement()
        .asString()
        .contains("were ignored: cpus");
  }

  @Test
  void aRowThatStartsWithAHashNeverVanishesInSilence() {
    Workload workload =
        trace(folder, "id,arrival,duration,cores\n# a remark\n#1,0,1\n# this, too\n");
    assertThat(jobs(workload)).extracting(Job::id).containsExactly("#1");
    assertThat(workload.notes().skipped()).isEqualTo(Map.of("commented out", 1L));
    assertThat(workload.notes().warnings()).singleElement().asString().contains("read as data");
  }

  @Test
  void aFileWithNoRowsIsAnEmptyWorkloadAndAMissingOneIsNamed() {
    assertThat(jobs(trace(folder, ""))).isEmpty();
    assertThat(jobs(trace(folder, "arrival,duration\n"))).isEmpty();
    assertThatThrownBy(() -> jobs(workload(folder, "workload: {trace: absent.csv}")))
        .hasMessageEndingWith("absent.csv: there is no such file");
  }

  @Test
  void aShuffledTraceIsPlayedAgainInOrderAndASortedOneOnlyOnce() {
    List<String> rows =
        new ArrayList<>(
            IntStream.range(0, 500).mapToObj(row -> row * 3 + "," + row + "\n").toList());
    List<Integer> calls = new ArrayList<>();
    Function<Workload, List<Job>> run =
        workload -> {
          calls.add(calls.size());
          return jobs(workload);
        };
    List<Job> sorted = trace(folder, "arrival,duration\n" + String.join("", rows)).play(run);
    assertThat(calls).hasSize(1);
    Collections.shuffle(rows, new Random(1));
    Workload shuffled = trace(folder, "arrival,duration\n" + String.join("", rows));
    assertThat(shuffled.play(run)).hasSize(500).isEqualTo(sorted);
    assertThat(shuffled.play(run)).isEqualTo(sorted);
    assertThat(calls).hasSize(4);
    assertThat(shuffled.notes().rows()).isEqualTo(500);
  }

  @Test
  void jobsOfOneInstantKeepTheirOrderAndRepeatedIdsAreToldApart() {
    Workload workload = trace(folder, "id,arrival,duration\n7,5,1\n8,5,1\n7,5,1\n3,4,1\n");
    List<Job> jobs = workload.play(Scenarios::jobs);
    assertThat(jobs).extracting(Job::id).containsExactly("3", "7", "8", "7~2");
    assertThat(workload.notes().warnings()).singleElement().asString().contains("some ids repeat");
  }
}
