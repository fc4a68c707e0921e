package dev.isobar.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is done to a file, it is read or refused as bad input, and never crashes the reader. */
class DamagedInputTest {
  private static final List<String> JUNK =
      List.of(
          "",
          "0",
          "-1",
          "0.5",
          "1e30",
          "1e-30",
          "1,5",
          "1.500",
          "x",
          "[]",
          "{}",
          "[0]",
          "null",
          "99999999999",
          "\"",
          "|",
          ";",
          "\n",
          "#",
          "13/13/24",
          "25:61",
          "any");

  private static final String SCENARIO =
      """
      seed: 1
      sites:
        - {name: eu, count: 4, servers: 2, speed: 1, carbon: [1, 2], price: {distribution: uniform, min: 1, max: 2}, power: {curve: [1, 2], wake: {time: 1, watts: 2}}}
      network: {delay: 1, lattice: {width: 2, neighbours: 8, wrap: true}, links: [{between: [eu-1, eu-2], loss: 0.1}]}
      overflow: {budget: 1, clouds: [{name: sky, speed: 1}]}
      clock: {zone: UTC, align: start, from: 1, to: 900}
      faults: [{at: 1, crash: eu, for: 2, every: 3, until: 4}]
      workload:
        - {trace: jobs.csv, load: 0.5, shift: 1, scale: 2, cores: 1, origins: {a: eu}}
        - generate: {count: 5, from: 1, until: 90, ratePerSecond: 1, profile: {weights: [1, 2], offset: 1}, bagSize: 2, duration: {distribution: lognormal, mean: 1, sigma: 1}}
        - generate: {count: 5, every: 1, duration: 1, cores: {distribution: choice, values: [1, 2]}, talk: {pairs: 2}}
        - jobs: [{id: a, arrival: 1, duration: 1, deadline: 1, requires: [b], talksTo: {a: 1}, task: c}]
      """;

  @TempDir Path folder;

  @Test
  void aDamagedScenarioIsReadOrRefused() {
    Scenarios.write(folder, "jobs.csv", "arrival,duration,origin\n0,5,a\n9,5,a\n20,5,a\n");
    damage(SCENARIO, 400, text -> ScenarioFile.parse(text, folder).scenario().workload());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,arrival,duration,cores,deadline,talksTo\n1,01/02/2024 10:00,5,1,9,2:1\n2,13/02/2024 10:00,1:00:00,2,9,1:1\n",
        "; UnixStartTime: 5\n1 0 -1 7 1 -1 -1 -1 9 -1 1 1 1 -1 -1 1 -1 -1\n2 5 -1 7 1 -1 -1 -1 9 -1 1 1 1 -1 -1 2 -1 -1\n",
        "JobID|JobName|Submit|Elapsed|Timelimit|ReqCPUS\n1|a|2024-01-01T10:00:00|00:01:00|1-00:00:00|2\n2|a|2024-01-01T10:00:00|01:00|UNLIMITED|2\n",
        "1|2024-01-01T10:00:00|2024-01-01T10:00:10|2024-01-01T10:01:10|00:01:00|4|00:04:00\n2|2024-01-01T10:00:20|2024-01-01T10:00:50|2024-01-01T10:01:00|00:00:10|4|00:00:40\n",
        "a,1,2,x,2024-01-01 10:00:01,,2024-01-01 10:00:09,8,0,BUSY,u,v,,,\na,1,2,x,2024-01-01 10:00:02,,2024-01-01 10:00:09,7,0,BUSY,v,,,,\n",
        "Date;Time;Calls\n01.02.2024;10:00;3\n01.02.2024;10:30;4\n01.02.2024;11:00;4\n"
      })
  void aDamagedTraceIsReadOrRefused(String clean) {
    damage(clean, 80, text -> Scenarios.trace(folder, text, "duration: 1"));
  }

  private static void damage(String clean, int rounds, Function<String, Workload> read) {
    assertThat(Scenarios.jobs(read.apply(clean))).isNotEmpty();
    List<MatchResult> words = Pattern.compile("[\\w.]+").matcher(clean).results().toList();
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      MatchResult word = words.get(random.nextInt(words.size()));
      String text =
          clean.substring(0, word.start())
              + JUNK.get(random.nextInt(JUNK.size()))
              + clean.substring(word.end());
      try (JobStream jobs = read.apply(text).open(1)) {
        long last = 0;
        Job job = jobs.next();
        for (int count = 0; job != null && count < 100; count++, job = jobs.next()) {
          assertThat(job.arrival()).as(text).isBetween(last, Time.LIMIT);
          last = job.arrival();
        }
      } catch (BadInput expected) {
        refused++;
      } catch (RuntimeException crash) {
        throw new AssertionError(text, crash);
      }
    }
    assertThat(refused).as("some damage leaves the file readable").isLessThan(rounds);
  }
}
