package dev.isobar.core.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Time;
import org.junit.jupiter.api.Test;

class TimeHistogramTest {
  @Test
  void percentilesOfEqualTimesAreThatTimeAlsoOnceRestored() {
    for (long micros = 1; micros < Time.HOUR; micros = 3 * micros + 1) {
      TimeHistogram times = new TimeHistogram();
      for (int count = 1; count <= 3; count++) {
        times.add(micros);
        TimeHistogram restored = new TimeHistogram();
        restored.add(times.save());
        assertThat(times.percentileSeconds(50)).isEqualTo(Time.toSeconds(micros));
        assertThat(restored.percentileSeconds(99)).isEqualTo(Time.toSeconds(micros));
      }
    }
  }
}
