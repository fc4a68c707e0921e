package dev.isobar.study.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.study.findings.Difference.Verdict;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DifferenceTest {
  private static final double[] STEADY = {2, 3, 4};

  @Test
  void aDifferenceThatChangesSignIsNoise() {
    assertThat(verdict(Metric.FLOW, 2.5, 2.8, 4.4)).isEqualTo(Verdict.NOISE);
  }

  @Test
  void aCollapseIsNotNoiseHoweverMuchItVaries() {
    assertThat(verdict(Metric.FLOW, 200, 600, 1500)).isEqualTo(Verdict.WORSE_BY_RATIO);
  }

  @Test
  void oneOutlierDoesNotTurnAClearRatioAround() {
    double[] these = new double[30];
    double[] those = new double[30];
    Arrays.fill(these, 10);
    Arrays.fill(those, 1);
    those[0] = 1000;

    assertThat(Difference.of(Metric.FLOW, these, those, 1).verdict()).isEqualTo(Verdict.NOISE);
  }

  @Test
  void moreIsWorseExceptForMos() {
    assertThat(verdict(Metric.FLOW, 2.2, 3.21, 4.19)).isEqualTo(Verdict.WORSE);
    assertThat(verdict(Metric.MOS, 2.2, 3.21, 4.19)).isEqualTo(Verdict.BETTER);
  }

  @Test
  void aDifferenceThatIsClearAloneMayBeNoiseAmongMany() {
    double[] these = {2.8, 4, 5.2};

    assertThat(Difference.of(Metric.FLOW, these, STEADY, 1).verdict()).isEqualTo(Verdict.WORSE);
    assertThat(Difference.of(Metric.FLOW, these, STEADY, 10).verdict()).isEqualTo(Verdict.NOISE);
    // Student's t at 2 degrees of freedom and 0.9975 is 14.089.
    assertThat(Difference.of(Metric.FLOW, these, STEADY, 10).size().to())
        .isCloseTo(1 + 14.089 * 0.2 / Math.sqrt(3), within(1e-3));
  }

  private static Verdict verdict(Metric metric, double... values) {
    return Difference.of(metric, values, STEADY, 1).verdict();
  }
}
