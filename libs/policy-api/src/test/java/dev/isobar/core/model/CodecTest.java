package dev.isobar.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecTest {
  @Test
  void takesTheNamesThatSdpUses() {
    assertThat(Stream.of("PCMU", "pcma", "PCMU/8000", "G729", "opus/48000/2").map(Codec::named))
        .containsExactly(Codec.G711, Codec.G711, Codec.G711, Codec.G729, Codec.OTHER);
    assertThat(Stream.of(Codec.values()).map(Labels::of).map(Codec::named))
        .containsExactly(Codec.values());
  }

  @Test
  void matchesTheWorkedValuesOfTheEModel() {
    assertThat(Codec.mos(93.2)).isCloseTo(4.41, within(0.005));
    // With 85 ms at the two ends, the delay is 100 ms in all.
    double impaired = Codec.G711.rating(15 * Time.MILLISECOND, 0.05);
    assertThat(impaired).isCloseTo(75.0, within(0.05));
    assertThat(Codec.mos(impaired)).isCloseTo(3.82, within(0.005));
  }
}
