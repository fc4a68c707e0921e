package dev.isobar.cli.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.setDefaultAssertionTimeout;
import static dev.isobar.cli.console.MockBroker.SITES;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import tools.jackson.databind.node.ObjectNode;

/** What the console draws for answers that a live federation could not quickly be made to give. */
@EnabledIf(
    value = "dev.isobar.cli.console.Chromium#installed",
    disabledReason = "Chromium is not on the PATH")
class ConsoleLayoutTest {
  private static final double PATIENCE_MILLIS = 60_000;

  private static Chromium chromium;
  private final List<String> faults = new ArrayList<>();
  private Page page;
  private MockBroker broker;

  @BeforeAll
  static void start() {
    chromium = Chromium.launch();
    setDefaultAssertionTimeout(PATIENCE_MILLIS);
  }

  @AfterAll
  static void stop() {
    chromium.close();
  }

  @BeforeEach
  void open() {
    page = chromium.browser().newPage();
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.onPageError(faults::add);
    broker = new MockBroker(page);
    assertThat(page.locator("#link")).hasText("live");
  }

  @AfterEach
  void close() {
    page.close();
    assertThat(faults).isEmpty();
  }

  @Test
  void totalsAndChartsAreTheSummarysWhateverTheSitesAddUpTo() {
    assertThat(page.locator("#totals strong"))
        .hasText(new String[] {"45.6 kW", "1 MWh", "999,999", "9,900", "112 M", "48.6%"});
    assertThat(page.locator("#totals")).containsText("carbon unknown");
    assertThat(page.locator("#totals .failed")).containsText("300 dropped");
    assertThat(page.locator("#latency .u-legend")).containsText("p99–Batch p5017.7 msp993.03 s");
    assertThat(page.locator("#power .u-legend")).containsText("Total45.6 kW");
    assertThat(page.locator("#filters [name=site] option").last()).hasText("sky");

    broker.at("/summary").putObject("calls").put("offered", 0).put("lostShare", 0);
    assertThat(page.locator("#totals strong").last()).hasText("–");
  }

  @Test
  void noNameOrTotalIsCutAtAnyWidth() {
    assertThat(page.locator("#jobs .place")).containsText(SITES.get(1));
    assertThat(page.locator(".site h3")).containsText(SITES.toArray(String[]::new));
    assertThat(page.locator("#map text").allTextContents()).hasSize(32).doesNotHaveDuplicates();

    for (int width : new int[] {320, 720, 1120, 1366}) {
      page.setViewportSize(width, 700);
      page.waitForFunction("document.documentElement.scrollWidth === innerWidth");
      Object cut =
          page.locator(".site, .site h3, #totals div, #totals strong, #jobs .place")
              .evaluateAll(
                  "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)");
      assertThat(cut).as("at %d px", width).isEqualTo(List.of());
    }
  }

  @Test
  void labelsOfPolicyChangesDoNotOverlap() {
    page.evaluate(
        """
        () => {
          window.tops = {};
          CanvasRenderingContext2D.prototype.fillText = (text, x, y) => { tops[text] = y; };
        }""");
    for (String policy : List.of("first", "second", "third")) {
      broker.at("/policy").put("policy", policy);
      page.waitForFunction("policy => policy in tops", policy);
    }

    assertThat(page.evaluate("new Set([tops.first, tops.second, tops.third]).size")).isEqualTo(3);
  }

  @Test
  void eachWayOfNotRunningAsAskedIsAnnounced() {
    Locator notices = page.locator("#notices p");
    assertThat(notices).hasCount(0);

    broker.at("/federation").put("slowed", true).put("heldSpeed", 412);
    broker.at("/summary").putObject("lateness").put("seconds", 2.5).put("service", "eu/node");
    broker.at("/summary").putObject("counters").put("fallbacks", 8);
    broker
        .at("/policy")
        .putObject("setAside")
        .put("policy", "bad")
        .put("at", 9)
        .put("reason", "it hung");

    assertThat(notices)
        .containsText(
            new String[] {
              "bad was set aside at 0:00:09: it hung",
              "fallen back to local 8 times",
              "slowed to speed 412",
              "eu/node is running 2.5 s late"
            });
  }

  @Test
  void aSiteThatSignedOffIsNoFault() {
    ((ObjectNode) broker.at("/sites").at("/sites/0")).put("state", "stopped");

    assertThat(page.locator(".site").first()).containsText("Signed off");
    assertThat(page.locator(".site.silent")).hasCount(0);
  }

  @Test
  void aJobsHistoryHasThePolicysNote() {
    page.locator("#jobs .id").click();

    assertThat(page.locator("#job-history")).containsText("least demand");
  }
}
