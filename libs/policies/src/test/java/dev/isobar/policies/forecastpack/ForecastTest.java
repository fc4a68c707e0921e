package dev.isobar.policies.forecastpack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.Time;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class ForecastTest {
  private final Forecast forecast = new Forecast(2, 0);
  private long now;

  @Test
  void steadyDemandGetsAMarginOfItsSquareRoot() {
    observe(3 * 3600, second -> 400);
    assertThat(forecast.forCalls(60)).isCloseTo(400 + 2 * 20, within(0.5));
  }

  @Test
  void aRampIsFollowedOneLeadAhead() {
    observe(3 * 3600, second -> 0.25 * second);
    assertThat(forecast.forCalls(120) - forecast.forCalls(0)).isCloseTo(30, within(0.5));
  }

  @Test
  void demandThatSwingsMoreThanChanceWidensTheMargin() {
    observe(3 * 3600, second -> second % 200 < 100 ? 340 : 460);
    observe(5, second -> 400);
    assertThat(forecast.forCalls(60)).isGreaterThan(400 + 3 * 20);
  }

  @Test
  void whenCallsStopSoDoesTheForecast() {
    observe(3600, second -> 400);
    observe(5, second -> 0);
    assertThat(forecast.forCalls(60)).isLessThan(10);
  }

  private void observe(int seconds, IntToDoubleFunction calls) {
    for (int second = 5; second <= seconds; second += 5) {
      now += 5 * Time.SECOND;
      forecast.add(now, new DemandSample(calls.applyAsDouble(second), 0, 1));
    }
  }
}
