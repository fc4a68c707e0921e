package dev.isobar.cli.manifests;

import static dev.isobar.cli.manifests.Yaml.REPOSITORY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.testcontainers.utility.MountableFile;
import tools.jackson.databind.JsonNode;

@Testcontainers(disabledWithoutDocker = true)
class GrafanaTest {
  private static final String PASSWORD = "generated";
  private static final Path DASHBOARDS = REPOSITORY.resolve("observability/grafana/dashboards");

  private static GenericContainer<?> grafana;

  private final Http visitor = new Http(grafana, "");

  @BeforeAll
  static void startWithTheFilesThatComposeMounts() throws IOException {
    grafana = new GenericContainer<>(Images.of("grafana"));
    for (String volume : Yaml.strings(Yaml.composeServices(REPOSITORY).at("/grafana/volumes"))) {
      String[] ends = volume.split(":", -1);
      if (volume.startsWith("./")) {
        grafana.withCopyToContainer(
            MountableFile.forHostPath(REPOSITORY.resolve(ends[0]).normalize()), ends[1]);
      }
    }
    grafana
        .withCopyToContainer(Transferable.of(PASSWORD), "/secrets/grafana/password")
        .withExposedPorts(3000)
        .waitingFor(
            Wait.forHttp("/api/search?tag=isobar")
                .forResponsePredicate(found -> Json.mapper().readTree(found).size() == 3)
                .withStartupTimeout(Duration.ofMinutes(3)))
        .start();
  }

  @AfterAll
  static void stop() {
    if (grafana != null) {
      grafana.stop();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"overview", "latency", "energy"})
  void aVisitorGetsEveryPanelOfEachDashboard(String name) throws Exception {
    JsonNode loaded = visitor.get("/api/dashboards/uid/isobar-" + name).json();

    JsonNode written = Json.mapper().readTree(DASHBOARDS.resolve(name + ".json"));
    assertThat(loaded.at("/dashboard/panels").findValuesAsString("expr"))
        .isEqualTo(written.get("panels").findValuesAsString("expr"));
  }

  @Test
  void theHomePageIsTheOverview() throws Exception {
    assertThat(visitor.get("/api/dashboards/home").body()).contains("isobar-overview");
  }

  @Test
  void aVisitorCannotSaveADashboard() throws Exception {
    String dashboard = "{\"dashboard\": {\"title\": \"Mine\"}}";

    assertThat(visitor.post("/api/dashboards/db", dashboard).status()).isIn(401, 403);
  }

  @Test
  void onlyTheGeneratedPasswordOpensTheAdministration() throws Exception {
    assertThat(admin(PASSWORD).get("/api/admin/settings").status()).isEqualTo(200);
    assertThat(admin("admin").get("/api/admin/settings").status()).isIn(401, 403);
  }

  @Test
  void thePrometheusDataSourceAndItsPluginAreThere() throws Exception {
    assertThat(admin(PASSWORD).get("/api/datasources/uid/prometheus").status()).isEqualTo(200);
    assertThat(admin(PASSWORD).get("/api/plugins/prometheus/settings").status()).isEqualTo(200);
  }

  private static Http admin(String password) {
    byte[] credentials = ("admin:" + password).getBytes(UTF_8);
    return new Http(grafana, "Basic " + Base64.getEncoder().encodeToString(credentials));
  }
}
