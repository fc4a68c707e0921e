package dev.isobar.policies.paadroc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Time;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptiveTimingTest {
  private final AdaptiveTiming timing = new AdaptiveTiming(8 * Time.SECOND, Time.SECOND);

  @ParameterizedTest
  @CsvSource({"8, 0.2, 4", "8, 0.01, 10", "2, 0.2, 2", "32, 0, 32"})
  void samplesComeSoonerAfterABadPredictionWithinLimits(long before, double missed, long after) {
    assertThat(timing.nextInterval(before * Time.SECOND, missed)).isEqualTo(after * Time.SECOND);
  }

  @Test
  void theResponseDelayFollowsWhatRequestsTake() {
    timing.responded(5 * Time.SECOND);
    assertThat(timing.responseDelay()).isEqualTo(2 * Time.SECOND);
  }
}
