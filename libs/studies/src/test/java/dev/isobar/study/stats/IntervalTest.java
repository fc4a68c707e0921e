package dev.isobar.study.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class IntervalTest {
  @Test
  void usesStudentsQuantile() {
    Interval interval = Interval.of(1, 2, 3, 4, 5);

    assertThat(interval.mean()).isEqualTo(3);
    // t(4 degrees, 97.5%) = 2.7764, and the variance is 2.5.
    assertThat(interval.halfWidth()).isCloseTo(2.7764 * Math.sqrt(2.5 / 5), within(1e-4));
  }

  @Test
  void oneSampleRulesNothingOut() {
    assertThat(Interval.of(7).halfWidth()).isNull();
    assertThat(Interval.of(7).contains(0)).isTrue();
  }

  @Test
  void equalSamplesLeaveNoDoubt() {
    assertThat(Interval.of(0.1, 0.1, 0.1)).isEqualTo(new Interval(0.1, 0.0, 3));
  }

  @Test
  void pairingFindsADifferenceThatTheWorkloadsSpreadHides() {
    double[] slower = {101, 202, 301.5};
    double[] faster = {100, 200.8, 300.4};

    assertThat(Interval.of(slower).contains(Interval.of(faster).mean())).isTrue();
    assertThat(Interval.ofDifferences(slower, faster).contains(0)).isFalse();
  }
}
