package dev.isobar.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyChoice;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** It only compares text, so none of these addresses is looked up or connected to. */
class RemoteEndpointsTest {
  private static final List<String> LISTED =
      List.of("http://any-path.invalid:9000", "https://one-path.invalid/place");

  @ParameterizedTest
  @CsvSource({
    "http://scenario.invalid/place, true, true",
    "http://scenario.invalid/other, false, false",
    "http://any-path.invalid:9000, true, true",
    "http://any-path.invalid:9000/a/b, true, true",
    "http://any-path.invalid:90001/, false, false",
    "http://any-path.invalid:9000@other.invalid/, false, false",
    "https://one-path.invalid/place, true, true",
    "https://one-path.invalid/place/../admin, false, false",
    "http://one-path.invalid/place, false, false",
    "http://127.0.0.1:9000/place, false, true",
    "http://localhost:9000, false, true",
    "http://[::1]:9000/, false, true",
    "http://127.0.0.1.other.invalid/, false, false",
    "http://localhost.other.invalid/, false, false",
    "http://localhost:1@other.invalid/, false, false",
    "http://127.0.0.999/, false, false"
  })
  void onlyWhatTheScenarioOrASettingNamesIsAllowedAndLoopbackUnderUp(
      String url, boolean apart, boolean underUp) {
    assertThat(allows(url, false)).isEqualTo(apart);
    assertThat(allows(url, true)).isEqualTo(underUp);
  }

  private static boolean allows(String url, boolean underUp) {
    PolicyChoice scenario =
        new PolicyChoice("remote", Map.of("url", "http://scenario.invalid/place"));
    try {
      new RemoteEndpoints(scenario, LISTED, underUp)
          .check(new PolicyChoice("Remote", Map.of("url", url)));
      return true;
    } catch (InvalidField refused) {
      return false;
    }
  }
}
