package dev.isobar.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No number in a scenario can make a figure infinite: each is refused, or harmless. */
class ExtremeNumbersTest {
  private static final String SCENARIO =
      """
      reportInterval: 1
      maxAttempts: 3
      migration: {time: 1}
      calls: {maxDelay: 1}
      measure: {from: 0, to: 500}
      network: {delay: 0.01, loss: 0.01}
      policy: least-loaded
      sites:
        - {name: a, servers: 1, processorsPerServer: 1, coresPerProcessor: 1, speed: 1, backgroundLoad: 0.1,
           price: 1, carbon: 400, electricityPrice: [0.1, 0.2], memory: 1000, bandwidth: 1000,
           callsPerServer: 5, callUtilization: 0.9,
           power: {site: {offWatts: 1, idleWatts: 1}, core: {usedWatts: 10}, wake: {time: 1, watts: 5}}}
        - {name: b, coresPerProcessor: 1, price: {distribution: uniform, min: 1, max: 2}, carbon: [100, 200],
           electricityPrice: 1, power: {curve: [10, 20]}}
      overflow: {after: 1, budget: 1000, clouds: [{name: c, speed: 1, price: 1, carbon: 100, efficiency: 0.1, delay: 0.01}]}
      workload:
        - generate: {count: 5, from: 0, until: 100, ratePerSecond: 1, bagSize: 1, cores: 1, estimate: 5, deadline: 60,
                     memory: 1, bandwidth: 1, duration: {distribution: lognormal, mean: 20, sigma: 1}}
        - jobs: [{kind: voip, arrival: 1, duration: 5, cores: 0.1, patience: 1}]
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"1e308", "-1e308", "1e-308"})
  void eachNumberIsRefusedOrGivesFiniteFigures(String extreme) throws IOException {
    Simulate simulate = new Simulate(folder);
    assertThat(simulate.result(SCENARIO).at("/external/jobs").asInt()).isPositive();
    for (MatchResult number :
        Pattern.compile("[0-9][0-9.]*").matcher(SCENARIO).results().toList()) {
      String before = SCENARIO.substring(0, number.start());
      Invocation run = simulate.run(before + extreme + SCENARIO.substring(number.end()), "--json");
      String where = before.substring(Math.max(0, before.length() - 30));
      assertThat(run.status()).as(where + run.err()).isIn(0, 2);
      assertThat(run.out()).as(where).doesNotContain("Infinity", "NaN");
    }
  }
}
