package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.ForecastSeries;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Scripted;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.run.RunNotes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a policy reads of carbon and prices: the truth up to now, and then a forecast. */
class TariffForecastTest {
  private static final int HOURS = 1000;

  /** Hour h has a carbon of 1000 + h. */
  private static final List<Integer> RISING = IntStream.range(1000, 1000 + HOURS).boxed().toList();

  /** What each site's policy reads of site 0's first hours, at 10.5 hours. */
  private static List<double[]> read(String keys, Function<Tariff, HourlySeries> series) {
    List<double[]> readings = new ArrayList<>();
    Scenario scenario =
        PlayedScenario.scenario(
            """
            sites: [{name: s, count: 2, carbon: %s, electricityPrice: %s}]
            workload: [{jobs: [{arrival: 11h, duration: 1}]}]
            %s
            """
                .formatted(RISING, RISING, keys));
    Scripted policy =
        Scripted.policy(
            context -> {
              // Taken at the start and kept, as a plugin might.
              HourlySeries seen = series.apply(context.federation().site(0).tariff());
              context.after(
                  630 * Time.MINUTE,
                  () ->
                      readings.add(
                          IntStream.range(0, HOURS)
                              .mapToDouble(hour -> seen.at(hour * Time.HOUR))
                              .toArray()));
              return jobs -> jobs.forEach(job -> context.place(job, 0));
            });
    Simulation.run(scenario.withPolicies(Scripted.PAIR), PolicyCatalog.installed().with(policy));
    return readings;
  }

  @Test
  void byDefaultThePastIsTrueAndFourDaysAreRoughlyKnown() {
    for (double[] seen :
        List.of(read("", Tariff::carbon).get(0), read("", Tariff::electricityPrice).get(0))) {
      for (int hour = 0; hour < HOURS; hour++) {
        assertThat(seen[hour] == 1000 + hour).as("hour %d is true", hour).isEqualTo(hour <= 10);
      }
      assertThat(seen[10 + 96]).isCloseTo(1106, within(300.0));
      assertThat(seen[10 + 97]).as("past the horizon it starts again").isEqualTo(1000);
    }
  }

  @Test
  void theErrorIsTheStatedShareOfTheMeanAndHasNoBias() {
    double[] seen = read("forecast: {error: 10%, horizon: 50d}", Tariff::carbon).get(0);
    double[] errors =
        IntStream.range(11, HOURS).mapToDouble(hour -> seen[hour] - (1000 + hour)).toArray();
    assertThat(Arrays.stream(errors).average().orElseThrow()).isCloseTo(0, within(15.0));
    assertThat(Math.sqrt(Arrays.stream(errors).map(error -> error * error).average().orElseThrow()))
        .isCloseTo(150, within(10.0));
  }

  @Test
  void withNoErrorTheForecastIsTrueUpToItsHorizonOnly() {
    double[] seen = read("forecast: {error: 0, horizon: 2h}", Tariff::carbon).get(0);
    assertThat(seen[12]).isEqualTo(1012);
    assertThat(Arrays.stream(seen).max().orElseThrow()).isEqualTo(1012);
  }

  @Test
  void everyBalancerReadsTheSameForecastAndTheSeedFixesIt() {
    List<double[]> readings = read("seed: 7", Tariff::carbon);
    assertThat(readings.get(0))
        .isEqualTo(readings.get(1))
        .isEqualTo(read("seed: 7", Tariff::carbon).get(0))
        .isNotEqualTo(read("seed: 8", Tariff::carbon).get(0));
  }

  @ParameterizedTest
  @CsvSource({"error: -1%, error", "error: 5, error", "horizon: 400d, horizon"})
  void anImpossibleForecastIsRefused(String key, String named) {
    assertThatThrownBy(() -> read("forecast: {" + key + "}", Tariff::carbon))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(named);
  }

  @Test
  void aCloudsFutureIsHiddenToo() {
    Federation truth =
        PlayedScenario.scenario(
                "{sites: [{name: s}], overflow: {clouds: [{name: c, carbon: [100, 200]}]}}")
            .federation();
    HourlySeries seen = ForecastSeries.replaceIn(truth, 1, () -> 0).cloud(1).tariff().carbon();
    assertThat(seen.at(0)).isEqualTo(100);
    assertThat(seen.at(Time.HOUR)).isNotEqualTo(200).isCloseTo(200, within(40.0));
  }

  @Test
  void aStepOfAQuarterHourBecomesKnownWhenItBegins() {
    HourlySeries carbon =
        new HourlySeries(List.of(100.0, 200.0), 15 * Time.MINUTE, 5 * Time.MINUTE);
    Federation truth =
        Federation.of(Site.of("s", 1, 1).withTariff(new Tariff(0, HourlySeries.ZERO, carbon)));
    long[] now = {10 * Time.MINUTE - 1};
    HourlySeries seen = ForecastSeries.replaceIn(truth, 1, () -> now[0]).site(0).tariff().carbon();
    assertThat(seen.changeAfter(0)).isEqualTo(10 * Time.MINUTE);
    assertThat(seen.at(10 * Time.MINUTE)).isNotEqualTo(200);
    now[0]++;
    assertThat(seen.at(10 * Time.MINUTE)).isEqualTo(200);
  }

  @Test
  void theResultSaysWhatPoliciesCouldKnow() {
    Scenario scenario =
        PlayedScenario.scenario("{sites: [{name: s, carbon: [1, 2]}], forecast: {error: 7%}}");
    assertThat(
            RunNotes.of(Simulation.run(scenario, PolicyCatalog.installed()), scenario)
                .assumptions())
        .contains(
            "Policies could read a forecast of carbon and prices 96 hours ahead, with an error of 7%.");
  }
}
