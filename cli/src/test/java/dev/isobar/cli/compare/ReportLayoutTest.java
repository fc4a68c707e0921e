package dev.isobar.cli.compare;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Media;
import dev.isobar.cli.console.Chromium;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The page with twelve long labels that differ only at their ends. */
class ReportLayoutTest {
  enum Form {
    LAPTOP(1366, Media.SCREEN, ColorScheme.LIGHT),
    PHONE(390, Media.SCREEN, ColorScheme.LIGHT),
    DARK(1366, Media.SCREEN, ColorScheme.DARK),
    /** 210 mm less the margins, from a browser that prefers dark. */
    A4(703, Media.PRINT, ColorScheme.DARK);

    private final int width;
    private final Media media;
    private final ColorScheme scheme;

    Form(int width, Media media, ColorScheme scheme) {
      this.width = width;
      this.media = media;
      this.scheme = scheme;
    }
  }

  private static final String SCENARIO =
      """
      sites:
        - {name: small, servers: 2, coresPerProcessor: 2, carbon: 500}
        - {name: large, servers: 8, coresPerProcessor: 2, carbon: 100}
      workload:
        - generate: {origin: small, count: 200, ratePerSecond: 0.1,
                     duration: {distribution: exponential, mean: 1m}}
      """;

  private static final List<String> LABELS =
      IntStream.range(0, 12)
          .mapToObj(
              i ->
                  "%s+idle-timeout:after=%ds:spare=0.%d"
                      .formatted(i < 9 ? "least-loaded" : "local", 60 * (1 + i / 3), 1 + i % 3))
          .toList();

  /** Names each text that is too small, off the page, cut, or on top of another in its chart. */
  private static final String UNREADABLE =
      """
      () => {
        const faults = [];
        const width = document.documentElement.clientWidth;
        const shown = [...document.querySelectorAll('text, td, th, .label, .mean, p, h1, h2')]
            .filter(one => one.checkVisibility() && one.textContent);
        for (const one of shown) {
          const box = one.getBoundingClientRect();
          const size = parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1);
          if (size < 10.5) faults.push('small: ' + one.textContent);
          if (box.left < 0 || box.right > width + 0.5) faults.push('outside: ' + one.textContent);
          if (one.matches('td, th') && one.scrollWidth > one.clientWidth + 1) {
            faults.push('cut: ' + one.textContent);
          }
        }
        for (const mean of document.querySelectorAll('td .mean')) {
          const lines = new Set([...mean.getClientRects()].map(box => Math.round(box.bottom / 8)));
          if (lines.size > 1) faults.push('broken: ' + mean.textContent);
        }
        for (const chart of document.querySelectorAll('.plot')) {
          const texts = [...chart.querySelectorAll('text')].filter(one => one.checkVisibility());
          const boxes = texts.map(one => one.getBoundingClientRect());
          boxes.forEach((a, i) => boxes.slice(0, i).forEach((b, j) => {
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3) {
              faults.push('overlap: ' + texts[i].textContent + ' and ' + texts[j].textContent);
            }
          }));
        }
        return faults;
      }
      """;

  @TempDir static Path folder;
  private static Chromium chromium;

  @BeforeAll
  static void compare() throws IOException {
    assumeTrue(Chromium.installed(), "needs chromium on the PATH");
    Studies studies = Studies.of(folder, SCENARIO);
    String options = LABELS.stream().collect(joining(",", "--seeds 2 --policies ", ""));
    studies.compare("carbon", options + " --rank carbon");
    studies.compare(
        "sweep", options + " --sweep sites.small.servers=10,2,4 --goal batch-wait<=30s");
    chromium = Chromium.launch();
  }

  @AfterAll
  static void closeBrowser() {
    if (chromium != null) {
      chromium.close();
    }
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void everyTextCanBeRead(Form form) {
    for (String study : List.of("carbon", "sweep")) {
      try (Page page = open(study, form)) {
        assertThat((List<?>) page.evaluate(UNREADABLE)).as(study).isEmpty();
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(form.width);
        assertThat(page.locator("figure").first().locator(".label").allInnerTexts())
            .containsExactlyInAnyOrderElementsOf(LABELS);
        assertThat(brightness(page, "h1", "color") > 128).isEqualTo(form == Form.DARK);
        assertThat(brightness(page, "section", "backgroundColor") < 128)
            .isEqualTo(form == Form.DARK);
      }
    }
  }

  @Test
  void paperShowsClosedRowsAndTellsLinesApartByNumber() {
    try (Page page = open("sweep", Form.A4)) {
      assertThat(page.locator("details[open]").count()).isZero();
      assertThat(
              page.evaluate(
                  "[...document.querySelectorAll('.ranking, pre')].map(e => e.checkVisibility())"))
          .isEqualTo(List.of(true, true, true, true));
      assertThat(page.locator(".plot").first().locator(".number").allTextContents())
          .hasSize(12)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aCarbonRankingChartsCarbonAndKeepsEachColumnInOneUnit() {
    try (Page page = open("carbon", Form.LAPTOP)) {
      assertThat(page.locator(".bars[data-figure=carbonGrams] .bar").count()).isEqualTo(12);
      assertThat(page.locator(".plot .along").first().innerText()).isEqualTo("Carbon");
      List<String> waits =
          page.locator(".ranking [data-title='Mean batch wait'] .mean").allInnerTexts();
      assertThat(waits.stream().map(wait -> wait.replaceAll("[\\d.,]", "")).distinct()).hasSize(1);
      assertThat(page.locator(".figures small").allInnerTexts())
          .noneMatch(range -> range.contains("-"));
      assertThat(page.locator(".ranking .leads[data-title=Carbon]").count()).isBetween(1, 3);
      assertThat(page.locator(".ranking tr:last-child .leads[data-title=Carbon]").count()).isZero();
    }
  }

  @Test
  void aSweepHasSortedPointsWithValuesAGoalLineAndOneTable() {
    try (Page page = open("sweep", Form.LAPTOP)) {
      assertThat(page.locator(".conclusions p").first().innerText()).contains("is the fewest");
      assertThat(page.locator(".plot").first().locator(".tick.middle").allTextContents())
          .containsExactly("2", "4", "10");
      assertThat(page.locator(".plot").first().locator(".series .note").count()).isEqualTo(3);
      assertThat(page.locator(".goal .note").allTextContents()).contains("goal: at most 30 s");
      assertThat(page.locator(".sweep tbody tr").count()).isEqualTo(3 * 12);
      assertThat(page.locator(".sweep .best").count()).isOne();
      assertThat(page.locator(".sweep td.misses").count()).isPositive();
    }
  }

  private static Page open(String study, Form form) {
    Page page = chromium.browser().newPage();
    page.setViewportSize(form.width, 900);
    page.emulateMedia(
        new Page.EmulateMediaOptions().setMedia(form.media).setColorScheme(form.scheme));
    page.navigate(folder.resolve(study).resolve("report.html").toUri().toString());
    return page;
  }

  /** The green of a colour, from 0 to 255. */
  private static int brightness(Page page, String selector, String property) {
    Object colour =
        page.locator(selector)
            .first()
            .evaluate("(one, name) => getComputedStyle(one)[name]", property);
    return Integer.parseInt(colour.toString().split(",", -1)[1].strip());
  }
}
