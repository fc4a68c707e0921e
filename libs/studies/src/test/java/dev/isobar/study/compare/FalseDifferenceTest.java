package dev.isobar.study.compare;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Ranking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How often a study tells apart entries that are one policy with different luck. */
class FalseDifferenceTest {
  private static final int STUDIES = Integer.getInteger("studies", 200);
  private static final int SEEDS = 5;
  private static final int JOBS = 60;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"generated, 2", "trace, 2", "generated, 4", "trace, 4"})
  void aboutOneStudyInTwentyAtMost(String work, int entries) throws IOException {
    ScenarioFile file = scenario(work);
    String[] labels = IntStream.range(0, entries).mapToObj(i -> "dice-" + i).toArray(String[]::new);

    long told =
        IntStream.range(0, STUDIES)
            .mapToObj(study -> file.with("seed", Integer.toString(1 + SEEDS * study)))
            .map(seeded -> new Comparison(seeded, TestPolicies.CATALOG).policies(labels))
            .filter(comparison -> anyDiffer(comparison.seeds(SEEDS).run().overall()))
            .count();

    System.out.printf("%s, %d entries: %d of %d studies%n", work, entries, told, STUDIES);
    // 5%, and two standard deviations of so many studies. Some must, or luck played no part.
    double most = 0.05 * STUDIES + 2 * Math.sqrt(0.05 * 0.95 * STUDIES);
    assertThat(told).isBetween(1L, (long) most);
  }

  private static boolean anyDiffer(Ranking ranking) {
    return ranking.policies().stream()
        .flatMap(
            one ->
                ranking.policies().stream()
                    .flatMap(other -> ranking.difference(one, other, Metric.FLOW).stream()))
        .anyMatch(difference -> !difference.tie());
  }

  private ScenarioFile scenario(String work) throws IOException {
    Random random = new Random(1);
    // Arrivals grow ever sparser.
    Files.writeString(
        folder.resolve("jobs.csv"),
        IntStream.range(0, JOBS)
            .mapToObj(job -> job * job / 30 + "," + (1 + random.nextInt(10)))
            .collect(joining("\n", "arrival,duration\n", "\n")));
    String entry =
        work.equals("trace")
            ? "trace: jobs.csv"
            : "generate: {count: %d, ratePerSecond: 0.5, duration: {distribution: exponential, mean: 5s}}"
                .formatted(JOBS);
    return ScenarioFile.parse(
        "sites: [{name: s, count: 4, coresPerProcessor: 1}]\nworkload: [{%s}]".formatted(entry),
        folder);
  }
}
