package dev.isobar.cli.manifests;

import static dev.isobar.cli.manifests.Yaml.REPOSITORY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrometheusFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "test rules observability/prometheus/alerts.test.yml",
        "check config observability/prometheus/prometheus.yml",
        "check config --syntax-only k8s/prometheus.yml"
      })
  void promtoolPasses(String arguments) throws IOException, InterruptedException {
    assertPasses(("promtool " + arguments).split(" ", -1));
  }

  /** The first ledger uses 20 Wh, on two brokers in turn, and the second 40 Wh. */
  @Test
  void theEnergyInATimeRangeCountsEachLedgerOnce(@TempDir Path folder) throws Exception {
    String query =
        Json.mapper()
            .readTree(REPOSITORY.resolve("observability/grafana/dashboards/energy.json"))
            .get("panels")
            .valueStream()
            .filter(panel -> panel.get("title").asString().equals("Energy in the time range"))
            .findFirst()
            .orElseThrow()
            .at("/targets/0/expr")
            .asString();
    String test =
        """
        tests:
          - interval: 1m
            input_series:
              - {series: 'isobar_result_energy_joules{instance="a"}', values: 0 0 36000 stale}
              - series: 'isobar_result_energy_joules{instance="b"}'
                values: _ _ _ 36000 72000 stale _ 3600 72000 144000 144000
            promql_expr_test:
              - {expr: 'round(%s)', eval_time: 10m, exp_samples: [{labels: '{}', value: 60}]}
        """
            .formatted(query.replace("$__range", "10m").replace("$__interval", "5s"));

    Path file = Files.writeString(folder.resolve("test.yml"), test);
    assertPasses("promtool", "test", "rules", file.toString());
  }

  private static void assertPasses(String... command) throws IOException, InterruptedException {
    Process promtool = start(command);

    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
    assertThat(promtool.waitFor()).as(output).isZero();
  }

  private static Process start(String... command) {
    try {
      return new ProcessBuilder(command)
          .directory(REPOSITORY.toFile())
          .redirectErrorStream(true)
          .start();
    } catch (IOException e) {
      return abort("promtool is not installed");
    }
  }
}
