package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.client.JobRequest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictJsonTest {
  @ParameterizedTest
  @ValueSource(strings = {"\"x\"", "7", "true"})
  void aSingleValueForAfterIsToldBothOfItsForms(String value) {
    byte[] body = ("{\"after\": " + value + "}").getBytes(UTF_8);

    assertThatThrownBy(() -> StrictJson.read(body, JobRequest.class))
        .hasMessage("after must be a list of ids, or an object from ids to megabytes");
  }
}
