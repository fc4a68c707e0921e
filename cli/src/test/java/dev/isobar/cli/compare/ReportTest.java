package dev.isobar.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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
              - {name: '%1$s', servers: 4, coresPerProcessor: 2, carbon: 0, electricityPrice: 0}
            workload:
              - generate: {count: 200, ratePerSecond: 1, duration: {distribution: exponential, mean: 5s}}
              - generate: {kind: voip, count: 50, ratePerSecond: 0.2, duration: 30s}
            """
                .formatted(MARKUP));
    studies.json("--policies @sum=local," + MARKUP + "=least-loaded,random+idle-timeout --seeds 3");
  }

  @Test
  void thePageShowsEveryChartOfflineAndNamesAsText() {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "needs chromium on the PATH");
    try (Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      Page page =
          playwright
              .chromium()
              .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium.get()))
              .newPage();
      List<String> requests = new ArrayList<>();
      List<String> errors = new ArrayList<>();
      page.onRequest(request -> requests.add(request.url()));
      page.onConsoleMessage(message -> errors.add(message.text()));
      page.navigate(folder.resolve("out/report.html").toUri().toString());

      assertThat(requests).hasSize(1);
      assertThat(errors).isEmpty();
      assertThat(page.locator("h1").innerText()).isEqualTo(MARKUP);
      assertThat(page.locator("i").count()).isZero();
      assertThat(page.locator(".ranking tbody th").first().innerText()).isEqualTo(MARKUP);
      assertThat(page.locator(".figures thead th").allInnerTexts())
          .contains("Carbon", "Cost", "Mean MOS");
      assertThat(section(page, "frontier").locator("circle").count()).isEqualTo(3);
      assertThat(section(page, "distributions").locator(".series").count()).isEqualTo(2 * 3);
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
