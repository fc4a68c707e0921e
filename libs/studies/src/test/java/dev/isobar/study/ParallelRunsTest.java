package dev.isobar.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelRunsTest {
  private static final List<Integer> INPUTS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void keepsTheOrderOfTheInputs() {
    assertThat(ParallelRuns.<Integer, Integer>map(INPUTS, input -> input)).isEqualTo(INPUTS);
  }

  @Test
  void throwsTheFirstFailureAsItIs() {
    assertThatThrownBy(() -> ParallelRuns.map(INPUTS, ParallelRunsTest::failFromSeven))
        .isInstanceOf(BadInput.class)
        .hasMessage("7");
  }

  private static int failFromSeven(int input) {
    if (input >= 7) {
      throw new BadInput(Integer.toString(input));
    }
    return input;
  }
}
