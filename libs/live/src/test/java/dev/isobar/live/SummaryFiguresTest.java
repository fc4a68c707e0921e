package dev.isobar.live;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.HttpCaller;
import dev.isobar.kit.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * {@code /summary} and the metrics of one federation that stands still: every line is taken, the
 * budget's two jobs run on a cloud, and more wait at the site and on disk.
 */
class SummaryFiguresTest {
  private static final String SCENARIO =
      """
      sites:
        - name: eu
          coresPerProcessor: 4
          callsPerServer: 10
          electricityPrice: [-0.05, -0.10]
          power: {site: {idleWatts: 100}}
      overflow: {after: 1s, budget: 2.5, clouds: [{name: sky, price: 0.00001}]}
      """;

  private static LiveFederation federation;
  private static JsonNode summary;
  private static Map<String, Double> metrics;

  @BeforeAll
  static void fill() throws Exception {
    federation =
        LiveFederation.start(Client.config(SCENARIO), Settings.NONE.with("ISOBAR_WINDOW", "10"));
    Client client = new Client(federation);
    submit(client, 10, "'kind': 'voip', 'pinned': true, 'origin': 'eu'");
    client.await("/summary", "/now/jobs/calls", "10");
    submit(client, 1, "'kind': 'voip', 'pinned': true, 'origin': 'eu'");
    submit(client, 50, "'cores': 1");
    client.await("/summary", "/jobs/blocked", "1");
    client.await("/summary", "/now/jobs/running", "15");
    client.await("/sites", "/sites/0/running", "13");
    summary = client.get("/summary");
    metrics =
        scrapeUntil(
            all ->
                all.get("isobar_running_jobs") == 15
                    && all.get("isobar_site_running_jobs{site=\"eu\"}") == 13
                    && all.get("isobar_result_calls_lost_ratio") > 0);
  }

  @AfterAll
  static void stop() {
    federation.close();
  }

  @Test
  void jobsCountWhereverTheyRunOrWait() {
    assertThat(summary.at("/now/jobs/clouds/0/running").asInt()).isEqualTo(2);
    assertThat(summary.at("/now/jobs/waiting").asInt()).isEqualTo(45);
    assertThat(metrics).containsEntry("isobar_waiting_jobs", 45.0);
    assertThat(metrics.get("isobar_backlog_jobs")).isPositive();
  }

  @Test
  void powerIncludesTheCloud() {
    double site = metrics.get("isobar_site_power_watts{site=\"eu\"}");

    assertThat(summary.at("/now/watts").asDouble()).isEqualTo(site + 2 * 20);
    assertThat(metrics).containsEntry("isobar_power_watts", site + 2 * 20);
  }

  @Test
  void aSiteWithEveryLineTakenIsFull() {
    assertThat(metrics)
        .containsEntry("isobar_site_utilization_ratio{site=\"eu\"}", 1.0)
        .containsEntry("isobar_site_calls{site=\"eu\"}", 10.0)
        .containsEntry("isobar_site_lines{site=\"eu\"}", 10.0)
        .containsEntry("isobar_site_used_cores{site=\"eu\"}", 3.5);
  }

  @Test
  void aNegativePriceGivesANegativeCost() {
    assertThat(metrics.get("isobar_result_electricity_cost")).isNegative();
    assertThat(metrics.get("isobar_result_site_electricity_cost{site=\"eu\"}")).isNegative();
  }

  @Test
  void whatIsNotKnownIsNoNumber() {
    assertThat(metrics.get("isobar_result_carbon_grams")).isNaN();
    assertThat(metrics.get("isobar_result_call_setup_seconds{statistic=\"p99\"}")).isNaN();
    assertThat(metrics.get("isobar_result_mean_mos")).isNaN();
  }

  private static void submit(Client client, int count, String fields) throws Exception {
    String job = "{'duration': 100000, " + fields + "}";
    client.send(
        "POST",
        "/jobs/batch",
        Stream.generate(() -> job).limit(count).collect(joining(",", "{'jobs': [", "]}")));
  }

  private static Map<String, Double> scrapeUntil(Predicate<Map<String, Double>> current)
      throws Exception {
    HttpCaller http = new HttpCaller(null, Duration.ofMinutes(1));
    Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
    while (true) {
      Map<String, Double> all =
          http.get(federation.url(), "/actuator/prometheus")
              .text()
              .lines()
              .filter(line -> line.startsWith("isobar_"))
              .map(line -> line.split(" ", -1))
              .collect(toMap(line -> line[0], line -> Double.valueOf(line[1])));
      if (current.test(all)) {
        return all;
      }
      assertThat(Instant.now()).as("waiting for %s", all).isBefore(deadline);
      Thread.sleep(100);
    }
  }
}
