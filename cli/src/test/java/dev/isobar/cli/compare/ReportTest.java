package dev.isobar.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.isobar.cli.console.Chromium;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String MARKUP = "<i>\"x\"&amp;";

  @TempDir static Path folder;
  private static Studies studies;

  @BeforeAll
  static void compare() throws IOException {
    studies =
        Studies.of(
            folder,
            """
            name: '%s'
            sites:
              - {name: '=1+1', coresPerProcessor: 2, carbon: 400, electricityPrice: 0.2}
              - {name: '%1$s', servers: 4, coresPerProcessor: 2, carbon: 90, electricityPrice: 0.1}
            workload:
              - generate: {count: 200, ratePerSecond: 1, duration: {distribution: exponential, mean: 5s}}
              - generate: {kind: voip, count: 50, ratePerSecond: 0.2, duration: 30s}
            """
                .formatted(MARKUP));
    studies.json("--policies @sum=local," + MARKUP + "=least-loaded,random+idle-timeout --seeds 3");
  }

  @Test
  void thePageShowsEveryChartOfflineAndNamesAsText() {
    assumeTrue(Chromium.installed(), "needs chromium on the PATH");
    try (Chromium chromium = Chromium.launch()) {
      Page page = chromium.browser().newPage();
      List<String> requests = new ArrayList<>();
      List<String> errors = new ArrayList<>();
      page.onRequest(request -> requests.add(request.url()));
      page.onConsoleMessage(message -> errors.add(message.text()));
      page.navigate(folder.resolve("out/report.html").toUri().toString());

      assertThat(requests).hasSize(1);
      assertThat(errors).isEmpty();
      assertThat(page.locator("h1").innerText()).isEqualTo(MARKUP);
      assertThat(page.locator("i").count()).isZero();
      assertThat(page.locator(".ranking .label").first().innerText()).isEqualTo(MARKUP);
      assertThat(page.locator(".figures thead th").allInnerTexts())
          .contains("Carbon", "Cost", "Mean MOS");
      assertThat(section(page, "frontier").locator(".plot").first().locator(".badge").count())
          .isEqualTo(3);
      assertThat(
              section(page, "distributions").locator(".plot").first().locator("path.curve").count())
          .isEqualTo(3);
      assertThat(section(page, "over time").locator(".trace").count()).isEqualTo(3 * 3);
      assertThat(section(page, "Sites").locator(".cell").count()).isEqualTo(2 * 3);
      assertThat(page.content()).doesNotContain("NaN", "Infinity");
    }
  }

  @Test
  void noNameBecomesASpreadsheetFormula() throws IOException {
    assertThat(studies.read("out/sites.csv"))
        .contains("'@sum,1,'=1+1,")
        .doesNotContain("\n@", ",=");
  }

  @Test
  void negativeDifferencesStayNumbers() throws IOException {
    assertThat(studies.read("out/differences.csv")).containsPattern(",'@sum,flowSeconds.mean,-\\d");
  }

  private static Locator section(Page page, String heading) {
    return page.locator("section:has(h2:has-text('" + heading + "'))");
  }
}
