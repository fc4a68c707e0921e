package dev.isobar.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class CodecTest {
  @Test
  void matchesTheWorkedValuesOfTheEModel() {
    assertThat(Codec.mos(Codec.G711.rating(0, 0))).isCloseTo(4.41, within(0.005));
    double impaired = Codec.G711.rating(100 * Time.MILLISECOND, 0.05);
    assertThat(impaired).isCloseTo(75.0, within(0.05));
    assertThat(Codec.mos(impaired)).isCloseTo(3.82, within(0.005));
  }
}
