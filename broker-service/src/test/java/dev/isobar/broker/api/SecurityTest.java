package dev.isobar.broker.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.ListenAddress;
import dev.isobar.kit.settings.ServiceProperties;
import dev.isobar.kit.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityTest {
  private static final String TOKEN = "the-users-token";
  private static LoneBroker open;
  private static LoneBroker guarded;

  @BeforeAll
  static void start() throws IOException {
    open = new LoneBroker(Map.of("ISOBAR_HOSTS", "broker"));
    guarded = new LoneBroker(Map.of("ISOBAR_TOKEN", TOKEN));
  }

  @AfterAll
  static void stop() throws IOException {
    open.close();
    guarded.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/api/v1/jobs",
        "/api/v1/events",
        "/api/v1/summary",
        "/%61pi/v1/jobs",
        "/api;x/v1/jobs"
      })
  void withATokenTheApiNeedsIt(String path) {
    assertThat(guarded.get(path).status()).isEqualTo(401);
    assertThat(guarded.get(path, "Authorization", "Bearer " + TOKEN + "x").status()).isEqualTo(401);
    assertThat(guarded.get(path, "Authorization", "Bearer " + LoneBroker.SECRET).status())
        .isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//api/v1/jobs",
        "/x/../api/v1/jobs",
        "/x/%2e%2e/api/v1/jobs",
        "/api%2Fv1/jobs",
        "/actuator/health/..;/../api/v1/jobs",
        "/api/../internal/directory",
        "/webjars/..%2F..%2F..%2Fapplication.yml",
        "/..%2Fapplication.yml"
      })
  void noSpellingOfAPathGetsAroundTheGuards(String path) {
    assertThat(guarded.get(path).status()).isIn(400, 401, 404);
  }

  @Test
  void withTheTokenAnyHostNameWillDoAndMistakesKeepTheirStatus() {
    assertThat(
            guarded
                .get("/api/v1/jobs", "Authorization", "bearer " + TOKEN, "Host", "isobar.example")
                .status())
        .isEqualTo(200);
    assertThat(
            guarded.send("POST", "/api/v1/jobs", "{", "Authorization", "Bearer " + TOKEN).status())
        .isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8080, http://localhost:8080, 200",
    "[::1]:8080, http://[::1]:8080, 200",
    "Broker:8080, http://broker:8080, 200",
    "other.example:8080, http://other.example:8080, 403",
    "localhost.other.example, http://localhost.other.example, 403",
    "localhost:8080, http://other.example, 403",
    "localhost:8080, http://localhost:3000, 403",
    "localhost:8080, null, 403"
  })
  void withNoTokenForeignHostsAndOriginsAreRefused(String host, String origin, int status) {
    assertThat(
            open.send("POST", "/api/v1/sites/eu/resume", "", "Host", host, "Origin", origin)
                .status())
        .isEqualTo(status);
  }

  @Test
  void callsBetweenServicesAlwaysNeedTheSecret() {
    String joinResponse = "/internal/terms?digest=" + open.service.config().digest();

    assertThat(open.get(joinResponse).status()).isEqualTo(401);
    assertThat(open.send("POST", "/internal/frames", "[]").status()).isEqualTo(401);
    assertThat(guarded.get(joinResponse, "Authorization", "Bearer " + TOKEN).status())
        .isEqualTo(401);
    assertThat(open.get(joinResponse, "Authorization", "Bearer " + LoneBroker.SECRET).status())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "health, 200",
    "info, 200",
    "prometheus, 200",
    "env, 404",
    "heapdump, 404",
    "configprops, 404",
    "loggers, 404"
  })
  void actuatorExposesHealthInfoAndMetricsOnly(String endpoint, int status) {
    LoneBroker.Answer answer = guarded.get("/actuator/" + endpoint);

    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.text()).doesNotContain(TOKEN, LoneBroker.SECRET);
  }

  @Test
  void withNoTokenItListensBeyondLoopbackOnlyWhenToldThatThePortIsNot() {
    Settings everywhere = Settings.NONE.with("ISOBAR_ADDRESS", "0.0.0.0");

    assertThatThrownBy(() -> access(everywhere)).hasMessageContaining("Set ISOBAR_TOKEN");
    assertThat(access(everywhere.with("ISOBAR_TOKEN", TOKEN)).token()).isNotNull();
    assertThat(access(everywhere.with("ISOBAR_PUBLISHED_ON_LOOPBACK", "true")).hosts())
        .containsOnly("localhost", "127.0.0.1", "[::1]");
  }

  private static ApiAccess access(Settings settings) {
    return ApiAccess.of(
        settings.bind(BrokerProperties.class),
        new ListenAddress(settings.bind(ServiceProperties.class).address()),
        null);
  }
}
