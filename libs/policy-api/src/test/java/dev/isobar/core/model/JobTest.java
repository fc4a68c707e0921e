package dev.isobar.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobTest {
  @Test
  void aCallGetsItsDefaultsAndNoEstimateOfItsLength() {
    Job call = Job.builder().kind(JobKind.VOIP).duration(60).estimate(60).build("call");
    assertThat(call.cores()).isEqualTo(50_000);
    assertThat(call.estimate()).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY, 1e300})
  void aBadNumberIsRefusedByName(double bad) {
    assertThatThrownBy(() -> Job.builder().duration(bad))
        .isInstanceOf(InvalidField.class)
        .hasMessageStartingWith("duration");
    assertThatThrownBy(() -> Job.builder().cores(bad))
        .isInstanceOf(InvalidField.class)
        .hasMessageStartingWith("cores");
  }

  @Test
  void aBatchJobHoldsWholeCores() {
    assertThatThrownBy(() -> Job.builder().duration(1).cores(0.5).build("job"))
        .hasMessageContaining("whole number");
  }
}
