package dev.isobar.policies.forecastpack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallForecastTest {
  private final CallForecast forecast = new CallForecast(2, 0);
  private long now;

  @Test
  void steadyDemandGetsAMarginOfItsSquareRoot() {
    observe(3 * 3600, second -> 400);
    assertThat(forecast.needed(0, 0)).isCloseTo(400 + 2 * 20, within(0.5));
  }

  @Test
  void theMarginGrowsWithTheLeadUntilItsVarianceHasDoubled() {
    observe(3 * 3600, second -> 400);
    assertThat(forecast.needed(15 * Time.MINUTE, 0))
        .isCloseTo(400 + 2 * Math.sqrt(600), within(0.5));
    assertThat(forecast.needed(2 * Time.HOUR, 0)).isCloseTo(400 + 2 * Math.sqrt(800), within(0.5));
  }

  @Test
  void anOpeningIsPreparedForAsTwiceTheUsual() {
    observe(86_400 + 9 * 3600 - 300, second -> second % 86_400 / 3600 == 9 ? 400 : 0);
    assertThat(forecast.needed(10 * Time.MINUTE, 0)).isBetween(800.0, 900.0);
  }

  @Test
  void yesterdaysChanceSwingsAreNotExpectedAgain() {
    observe(86_400, second -> second % 600 < 300 ? 370 : 430);
    observe(6 * 3600, second -> 400);
    for (int minute = 0; minute < 10; minute++) {
      observe(60, second -> 400);
      assertThat(forecast.needed(2 * Time.MINUTE, 0)).isCloseTo(441, within(10.0));
    }
  }

  @Test
  void aRampIsFollowedOneLeadAhead() {
    observe(3 * 3600, second -> 0.25 * second);
    assertThat(forecast.needed(120 * Time.SECOND, 0) - forecast.needed(0 * Time.SECOND, 0))
        .isCloseTo(30 + spare(2730) * Math.sqrt(1 + 2.0 / 30) - spare(2700), within(0.1));
  }

  private static double spare(double calls) {
    return 0.9 * 2 * Math.sqrt(calls);
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 100, 400, 800})
  void theMarginBlocksAboutTheSameShareOfFewCallsAsOfMany(int calls) {
    observe(3 * 3600, second -> calls);
    double erlangB = 1;
    for (int lines = 1; lines <= Math.round(forecast.needed(0, 0)); lines++) {
      erlangB = calls * erlangB / (lines + calls * erlangB);
    }
    assertThat(erlangB).isBetween(0.0025, 0.005);
  }

  @Test
  void theUsualOpeningIsNoSurgeAndTheSameCallsAtAnotherTimeAre() {
    observe(86_400 + 9 * 3600 + 60, second -> second % 86_400 / 3600 == 9 ? 400 : 0);
    CallArrivals arrivals = new CallArrivals();
    for (int second = 59; second >= 0; second--) {
      arrivals.add(JobOptions.NONE, false, now - second * Time.SECOND);
    }
    assertThat(arrivals.surge(now, forecast.usualGrowth(0))).isZero();
    assertThat(arrivals.surge(now, 1)).isPositive();
  }

  @Test
  void demandThatSwingsMoreThanChanceWidensTheMargin() {
    observe(3 * 3600, second -> second % 200 < 100 ? 340 : 460);
    observe(5, second -> 400);
    assertThat(forecast.needed(60 * Time.SECOND, 0)).isGreaterThan(400 + 3 * 20);
  }

  @Test
  void whenCallsStopSoDoesTheForecast() {
    observe(3600, second -> 400);
    observe(5, second -> 0);
    assertThat(forecast.needed(60 * Time.SECOND, 0)).isLessThan(10);
  }

  @Test
  void theUsualOpeningIsForeseenOnWorkingDaysOnly() {
    IntToDoubleFunction week =
        second -> second / 86_400 % 7 < 5 && second % 86_400 / 3600 == 9 ? 400 : 0;
    observe(9 * 3600 - 300, week);
    for (int day = 0; day < 15; day++) {
      int start = (int) (now / Time.SECOND);
      boolean expectsCalls = forecast.needed(10 * Time.MINUTE, 0) > 400;
      // The first weekend cannot be known.
      assertThat(expectsCalls).as("day %d", day).isEqualTo(day > 0 && day != 12 && day != 13);
      observe(86_400, second -> week.applyAsDouble(start + second));
    }
  }

  @Test
  void aRiseIsScaledByHowTodayCompares() {
    IntToDoubleFunction day = second -> second < 9 * 3600 ? 1000 : 2000;
    observe(86_400, day);
    observe(9 * 3600 - 300, second -> 0.25 * day.applyAsDouble(second));
    // At least a quarter of the usual rise of 1,000, and even with the margin well below all of it.
    assertThat(forecast.needed(10 * Time.MINUTE, 0)).isBetween(250 + 250.0, 250 + 800.0);
  }

  @Test
  void theRiseFromAnEmptyStartIsNotExpectedAgain() {
    observe(86_400 - 60, second -> Math.min(400, second));
    for (int minute = 0; minute < 120; minute++) {
      observe(60, second -> 400);
      assertThat(forecast.needed(2 * Time.MINUTE, 0)).isCloseTo(441.3, within(1.0));
    }
  }

  private void observe(int seconds, IntToDoubleFunction calls) {
    for (int second = 5; second <= seconds; second += 5) {
      now += 5 * Time.SECOND;
      forecast.add(now, new DemandSample(calls.applyAsDouble(second), 0, 1), 1, 0);
    }
  }
}
