package dev.isobar.cli.compare;

import static dev.isobar.cli.compare.Studies.LOPSIDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
  private static final String STUDY =
      "--policies local,random+idle-timeout --sweep sites.small.servers=2,3 --seeds 3 --json";
  private static final List<String> FILES =
      List.of(
          "report.html", "runs.csv", "summary.csv", "differences.csv", "sites.csv", "timeline.csv");

  @TempDir Path folder;
  private Studies studies;

  @BeforeEach
  void writeScenario() throws IOException {
    studies = Studies.of(folder, LOPSIDED);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void mergedShardsGiveTheBytesOfOneMachineWhicheverWayTheyAreCounted(int first)
      throws IOException {
    Invocation whole = studies.compare("whole", STUDY);
    for (int shard = first; shard < first + 4; shard++) {
      studies.compare("shards/" + shard, STUDY + " --shard " + shard + "/4");
    }

    assertThat(merge().out()).isNotEmpty().isEqualTo(whole.out());
    for (String file : FILES) {
      assertThat(studies.read("merged/" + file)).isEqualTo(studies.read("whole/" + file));
    }
  }

  @Test
  void aMergeAnswersWhatTheShardsWereAsked() throws IOException {
    String asked = STUDY + " --rank energy --goal batch-wait<=1d --baseline local";
    studies.compare("shards", asked + " --shard 0/1");

    assertThat(merge().out()).isNotEmpty().isEqualTo(studies.compare("whole", asked).out());
  }

  @Test
  void anInterruptedStudyRunsOnlyWhatIsMissingOrDamaged() throws IOException {
    Invocation whole = studies.compare("whole", STUDY);
    studies.compare("out", STUDY + " --shard 0/2");
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      Path round = files.filter(file -> file.endsWith("round-2.json")).findAny().orElseThrow();
      Files.writeString(round, Files.readString(round).substring(0, 100));
    }

    Invocation resumed = studies.compare("out", STUDY);

    assertThat(resumed.err()).contains("4 runs are done, and 8 remain");
    assertThat(resumed.out()).isEqualTo(whole.out());
    assertThat(folder.resolve("out/parts")).doesNotExist();
  }

  @Test
  void roundsOfAnEditedTraceAreNeitherResumedNorMerged() throws IOException {
    Studies.of(folder, "sites: [{name: a, coresPerProcessor: 1}]\nworkload: [{trace: jobs.csv}]");
    Files.writeString(folder.resolve("jobs.csv"), "arrival,duration\n0,10\n");
    studies.compare("shards", "--shard 0/2");
    Files.writeString(folder.resolve("jobs.csv"), "arrival,duration\n0,11\n");

    assertThat(studies.compare("shards", "--shard 0/2").err()).doesNotContain("Resuming");
    assertThat(studies.compare("shards", "--shard 0/2").err()).contains("Resuming");
    assertThat(merge().err()).contains("different studies");
  }

  @Test
  void mergingNamesTheRoundsOfAMissingShard() {
    studies.compare("shards", STUDY + " --shard 0/2");

    assertThat(merge().status()).isEqualTo(2);
    assertThat(merge().err()).contains("3 of the 6 rounds", "[1, 3, 5]");
  }

  @Test
  void mergeTakesGoalsAndRefusesWhatTheStudyCannotAnswer() {
    String question = " --goal batch-wait<=1s --rank energy";
    Invocation whole = studies.compare("whole", STUDY + question);
    studies.compare("shards", STUDY + " --shard 0/1");

    assertThat(merge("--goal", "batch-wait<=1s", "--rank", "energy").out())
        .contains("\"answer\" : {")
        .isEqualTo(whole.out());
    assertThat(merge("--rank", "carbon").err()).contains("--rank carbon", "site small");
  }

  @Test
  void shardsOfAReleasedBuildAreRefused() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("shards/parts/0")).resolve("study.json"),
        """
        {"scenario": "s", "version": "0", "fingerprint": "0", "contenders": [], "settings": [{}],
         "firstSeed": 1, "replications": 1, "windows": true, "notes": [], "yaml": ""}
        """);

    assertThat(merge().err()).contains("by this version of Isobar");
  }

  private Invocation merge(Object... options) {
    Stream<Object> start =
        Stream.of("merge", folder.resolve("shards"), "--out", folder.resolve("merged"), "--json");
    return Invocation.of(Stream.concat(start, Stream.of(options)).toArray());
  }
}
