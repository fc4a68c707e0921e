package dev.isobar.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelRunsTest {
  private static final List<Integer> INPUTS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void aLimitOfOneThreadRunsEverythingOnOne() {
    Set<Thread> threads = new HashSet<>();

    ParallelRuns.each(1, Collections.nCopies(20, 0), input -> Thread.currentThread(), threads::add);

    assertThat(threads).hasSize(1);
  }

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
