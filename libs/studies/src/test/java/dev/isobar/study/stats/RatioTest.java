package dev.isobar.study.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class RatioTest {
  private final Ratio ratio = new Ratio();

  @Test
  void theMarginIsThatOfEachRunsDistanceFromTheRatio() {
    ratio.add(1, 100);
    ratio.add(9, 300);

    assertThat(ratio.value()).isEqualTo(0.025);
    // A third run had nothing to count.
    assertThat(ratio.margin(3))
        .isCloseTo(Interval.of(-1.5, 1.5, 0).high() * 3 / 400, within(1e-12));
  }

  @Test
  void equalRunsLeaveNoDoubtButOneAloneProvesNothing() {
    ratio.add(1, 7);
    assertThat(ratio.margin(2)).isInfinite();
    ratio.add(1, 7);
    assertThat(ratio.margin(2)).isZero();
  }
}
