package dev.isobar.cli.manifests;

import static dev.isobar.cli.manifests.Yaml.REPOSITORY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.broker.SiteState;
import dev.isobar.core.model.Labels;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What can be known of a dashboard without Grafana. */
@ParameterizedClass
@ValueSource(strings = {"overview", "latency", "energy"})
class DashboardsTest {
  private static final Path GRAFANA = REPOSITORY.resolve("observability/grafana");
  private static final int COLUMNS = 24;

  /** Grafana's unit for a query that matches. */
  private static final Map<String, String> UNITS =
      Map.of(
          "_seconds(_bucket|_sum|\\{stat)", "s",
          "_power_watts", "watt",
          "_joules.*/ 3600$", "watth",
          "_carbon_grams", "massg",
          "^max by \\(site\\) \\(isobar_site_utilization_ratio", "percentunit");

  private final String name;
  private final JsonNode dashboard;
  private final List<JsonNode> panels;

  DashboardsTest(String name) {
    this.name = name;
    this.dashboard = Json.mapper().readTree(GRAFANA.resolve("dashboards/" + name + ".json"));
    this.panels = dashboard.get("panels").valueStream().toList();
  }

  @Test
  void itsIdsAreUnique() {
    assertThat(dashboard.get("uid").asString()).isEqualTo("isobar-" + name);
    assertThat(panels).map(panel -> panel.get("id").asInt()).doesNotHaveDuplicates();
    assertThat(panels)
        .allSatisfy(panel -> assertThat(panel.findValuesAsString("refId")).doesNotHaveDuplicates());
  }

  @Test
  void everythingReadsTheProvisionedDataSource() throws IOException {
    JsonNode provisioned =
        Yaml.documents(GRAFANA.resolve("provisioning/datasources/prometheus.yml")).get(0);

    assertThat(panels).allMatch(panel -> panel.has("datasource"));
    assertThat(dashboard.findValues("datasource"))
        .map(source -> source.get("uid"))
        .containsOnly(provisioned.at("/datasources/0/uid"));
  }

  @Test
  void itsPanelsTileTheGridWithNoOverlap() {
    Set<Integer> cells = new HashSet<>();
    for (JsonNode panel : panels) {
      JsonNode box = panel.get("gridPos");
      int x = box.get("x").asInt();
      int y = box.get("y").asInt();
      assertThat(x + box.get("w").asInt()).isLessThanOrEqualTo(COLUMNS);
      for (int row = y; row < y + box.get("h").asInt(); row++) {
        for (int column = x; column < x + box.get("w").asInt(); column++) {
          assertThat(cells.add(row * COLUMNS + column))
              .as("%s overlaps", panel.get("title"))
              .isTrue();
        }
      }
    }
    assertThat(cells).as("no holes").allMatch(cell -> cell < cells.size());
  }

  @Test
  void eachPanelHasTheUnitOfItsMetric() {
    for (JsonNode panel : panels) {
      String unit = panel.at("/fieldConfig/defaults/unit").asString("");
      assertThat(unit).as("the unit of %s", panel.get("title")).isNotEmpty();
      for (String query : panel.findValuesAsString("expr")) {
        UNITS.forEach(
            (metric, expected) -> {
              if (Pattern.compile(metric).matcher(query).find()) {
                assertThat(unit).as(query).isEqualTo(expected);
              }
            });
      }
    }
  }

  @Test
  void noQueryTakesTheRateOfJoulesWhichSpeedWouldMultiply() {
    assertThat(queries()).noneMatch(query -> query.matches(".*rate\\(\\w+_joules_total.*"));
  }

  @Test
  void everyQueryOfASiteObeysTheSiteVariable() {
    assertThat(dashboard.at("/templating/list/0/name").asString()).isEqualTo("site");
    assertThat(matches("isobar_(result_site|site|job|jobs|call|migrations)_\\w+(\\{[^}]*})?"))
        .isNotEmpty()
        .allMatch(selector -> selector.contains("site=~\"$site\""));
  }

  @Test
  void aHeadlineShowsOneGaugeOfTheBrokerAndComputesNothing() {
    assertThat(headlines())
        .filteredOn(panel -> !panel.get("title").asString().endsWith("in the time range"))
        .map(panel -> panel.at("/targets/0/expr").asString())
        .isNotEmpty()
        .allMatch(query -> query.matches("max[^/]*\\(isobar_[^ ]+\\)( / 3600| or vector\\(0\\))?"))
        .filteredOn(query -> query.contains("vector"))
        .containsExactly("max(isobar_broker_active) or vector(0)");
  }

  @Test
  void aMissingHeadlineIsNeverGreenNorAnOlderValue() {
    for (JsonNode panel : headlines()) {
      JsonNode defaults = panel.at("/fieldConfig/defaults");
      // Grafana paints a missing value in the colour of the first step.
      assertThat(defaults.at("/thresholds/steps/0/color").asString()).isIn("gray", "text");
      assertThat(defaults.get("mappings").findValuesAsString("match")).contains("null+nan");
      assertThat(panel.at("/targets/0/instant").asBoolean()).isTrue();
    }
  }

  @Test
  void everyMetricIsADocumentedOne() throws IOException {
    assertThat(Files.readString(REPOSITORY.resolve("docs/metrics.md")))
        .contains(
            matches("isobar_\\w+").stream()
                .map(metric -> "`" + metric.replaceFirst("_(bucket|sum|count)$", "") + "`")
                .toList());
  }

  @Test
  void itMarksPolicyChangesAndNamesEveryStateOfASite() {
    assertThat(dashboard.get("annotations").findValuesAsString("expr"))
        .anyMatch(query -> query.contains("isobar_policy_changes_total"));
    JsonNode timeline =
        panels.stream()
            .filter(panel -> panel.get("type").asString().equals("state-timeline"))
            .findFirst()
            .orElseThrow();
    JsonNode names = timeline.at("/fieldConfig/defaults/mappings/0/options");
    assertThat(names.findValuesAsString("text"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(SiteState.values()).map(Labels::of).toList());
    names.forEachEntry(
        (number, state) ->
            assertThat(timeline.at("/targets/0/expr").asString())
                .contains(
                    number + " * isobar_site_state{site=~\"$site\", state=" + state.get("text")));
  }

  private List<JsonNode> headlines() {
    return panels.stream().filter(panel -> panel.get("type").asString().equals("stat")).toList();
  }

  private List<String> queries() {
    return dashboard.findValuesAsString("expr");
  }

  private List<String> matches(String pattern) {
    return Pattern.compile(pattern)
        .matcher(String.join("\n", queries()))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
