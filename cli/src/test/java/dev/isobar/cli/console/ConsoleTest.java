package dev.isobar.cli.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.setDefaultAssertionTimeout;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.isobar.client.BrokerClient;
import dev.isobar.client.Secret;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.live.LiveFederation;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import tools.jackson.databind.JsonNode;

/** Drives the console against a live federation. Each test leaves it with no job running. */
@EnabledIf(
    value = "dev.isobar.cli.console.Chromium#installed",
    disabledReason = "Chromium is not on the PATH")
class ConsoleTest {
  private static final String TOKEN = "open-sesame";
  private static final double PATIENCE_MILLIS = 60_000;
  private static final String SCENARIO =
      """
      name: <b>two</b> sites
      sites:
        - name: eu
          servers: 3
          coresPerProcessor: 2
          power: {server: {idleWatts: 100}, core: {usedWatts: 10}}
        - {name: us, coresPerProcessor: 2, power: {server: {idleWatts: 50}}}
      """;

  private static LiveFederation federation;
  private static BrokerClient broker;
  private static Chromium chromium;
  private final List<String> faults = new ArrayList<>();
  private Page page;

  @BeforeAll
  static void start() {
    federation =
        LiveFederation.start(
            FederationConfig.of(
                ScenarioFile.parse(SCENARIO, Path.of("")), PolicyCatalog.withPlugins(List.of())),
            Settings.NONE.with("ISOBAR_TOKEN", TOKEN));
    broker = new BrokerClient(federation.url(), new Secret(TOKEN), Duration.ofSeconds(60));
    chromium = Chromium.launch();
    setDefaultAssertionTimeout(PATIENCE_MILLIS);
  }

  @AfterAll
  static void stop() {
    chromium.close();
    federation.close();
  }

  @BeforeEach
  void open() {
    page = chromium.browser().newPage();
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.onPageError(faults::add);
    page.onRequest(
        request -> {
          if (!request.url().startsWith(federation.url() + "/")) {
            faults.add("fetched " + request.url());
          }
        });
    page.navigate(federation.url() + "/");
    enterToken(TOKEN);
    assertThat(page.locator("#link")).hasText("live");
    assertThat(page.locator("body")).hasAttribute("data-events", "followed");
  }

  @AfterEach
  void close() throws Exception {
    page.close();
    broker.call("POST", "/sites/eu/resume", null);
    broker.call("PUT", "/policy", Map.of("policy", "local", "powerPolicy", "always-on"));
    assertThat(faults).isEmpty();
  }

  @Test
  void aJobShowsOnItsServersInTheChartsAndWithItsHistory() {
    submit("render", "eu", "3");

    assertThat(site("eu").getByRole(AriaRole.IMG))
        .hasAccessibleName("Servers: 2 busy, 1 idle, 0 waking, 0 asleep");
    assertThat(page.locator("#power .u-legend")).containsText("eu330 W");
    assertThat(page.locator("#latency .u-legend")).containsText(Pattern.compile("Batch p50\\d"));

    button("render").press("Enter");
    cancelJob();
    assertThat(page.locator("#job-history .badge"))
        .hasText(new String[] {"accepted", "running", "cancelled"});

    page.keyboard().press("Escape");
    assertThat(button("render")).isFocused();
    assertThat(page.locator("#jobs .state").first()).hasText("cancelled");
  }

  @Test
  void aWhatIfShowsEachPolicyBesideWhatHappenedAndAppliesOne() throws Exception {
    broker.call("POST", "/jobs", Map.of("duration", 0));
    page.setViewportSize(360, 800);

    button("Compare").click();
    button("Apply power-of-two").click();

    assertThat(page.locator("#what-if .actual")).containsText("Wh");
    assertThat(page.locator("#what-if .floor")).containsText("Wh");
    assertThat(page.locator("#what-if-replay")).containsText("The replay of local");
    assertThat(page.locator("#in-force")).containsText("power-of-two");
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
  }

  @Test
  void aJobLinksToTheJobThatItWaitedFor() throws Exception {
    String parent = "<i>first</i>/1";
    broker.call("POST", "/jobs", Map.of("id", parent, "duration", 3600));
    broker.call("POST", "/jobs", Map.of("id", "second", "duration", 1, "after", List.of(parent)));
    Locator facts = page.locator("#job-facts");

    button("second").click();
    assertThat(facts).containsText("it waits for the jobs that it is after");
    broker.call("DELETE", "/jobs/%3Ci%3Efirst%3C%2Fi%3E%2F1", null);
    facts.locator("div:has-text('Cancelled by') button").click();

    assertThat(page.locator("#job-title")).hasText(parent);
    assertThat(facts).containsText("cancelled");
    assertThat(page.locator("#job :focus")).hasCount(1);
  }

  @Test
  void aDoubleClickSubmitsOnce() throws Exception {
    long before = broker.summary().jobs().submitted();
    page.locator("#submit [name=duration]").fill("0");
    button("Submit").hover();

    click(1);
    assertThat(page.locator("#submit output")).containsText("Sent 1 job");
    click(2);

    assertThat(page.locator("#submit output")).hasAttribute("aria-busy", "false");
    assertThat(broker.summary().jobs().submitted()).isEqualTo(before + 1);
  }

  @Test
  void aSubmitWhoseAnswerIsLostIsNoFailureAndIsNeverTakenTwice() throws Exception {
    long before = broker.summary().jobs().submitted();
    page.locator("#submit [name=duration]").fill("0");
    page.route("**/jobs/console-*", Route::abort);
    page.route(
        "**/jobs",
        route -> {
          route.fetch();
          route.abort();
        });

    button("Submit").click();
    assertThat(page.locator("#submit output:not(.failed)")).containsText("Not confirmed");
    page.unroute("**/jobs/console-*");
    button("Submit").click();

    assertThat(page.locator("#submit output")).containsText("Sent 1 job");
    assertThat(broker.summary().jobs().submitted()).isEqualTo(before + 1);
  }

  @Test
  void anIdThatWasUsedIsNotReportedAsSent() throws Exception {
    broker.call("POST", "/jobs", Map.of("id", "old", "origin", "eu", "cores", 1, "duration", 3600));
    broker.call("DELETE", "/jobs/old", null);

    submit("old", "eu", "1");

    assertThat(page.locator("#submit output"))
        .containsText("Nothing was sent: the job old exists, and is cancelled");
  }

  @Test
  void aKillThatIsDeclinedSendsNothing() {
    page.onRequest(
        request -> {
          if (!request.method().equals("GET")) {
            faults.add("sent " + request.url());
          }
        });
    for (String key : List.of("Escape", "Enter")) {
      button("Kill us").dblclick();
      assertThat(page.getByRole(AriaRole.ALERTDIALOG)).containsText("Kill us?");
      page.keyboard().press(key);
      assertThat(site("us").locator("output")).hasAttribute("aria-busy", "false");
    }
  }

  @Test
  void aJobIdMadeOfMarkupShowsAsText() {
    String id = "<img src=x onerror=\"document.title='taken'\"></td>&amp;/?#%";
    submit(id, "eu", "1");

    button(id).click();
    assertThat(page.locator("#job-title")).hasText(id);
    cancelJob();
    assertThat(page.locator("#job-facts")).containsText("cancelled");
    assertThat(page.locator("main img, dialog img")).hasCount(0);
    assertThat(page.locator("#scenario")).hasText("<b>two</b> sites");
    assertThat(page).hasTitle("<b>two</b> sites - Isobar");
  }

  @Test
  void aDrainedSitesJobIsSeenToGoElsewhere() {
    button("Drain eu").click();
    assertThat(site("eu")).containsText("drained");
    submit("emigrant", "eu", "1");

    assertThat(page.locator("#routes")).containsText("eu → us1 job");
    assertThat(page.locator("#map .arrows path")).hasCount(1);
    button("Resume eu").click();
    assertThat(site("eu")).containsText("in service");
    button("Follow it").click();
    cancelJob();
    assertThat(page.locator("#job-history")).containsText("runningon us");
    assertThat(page.locator("#job-facts")).containsText("cancelled");
  }

  @Test
  void policiesAreSwitchedAndABadParameterIsExplained() throws Exception {
    Locator form = page.locator("#policy");
    page.locator("#placement select").selectOption("least-loaded");
    page.locator("#sleeping select").selectOption("idle-timeout");
    page.locator("#sleeping summary").click();
    form.getByLabel("after").fill("soon");
    page.locator("#sleeping summary").click();
    button("Apply").click();
    assertThat(form.locator("output.failed")).containsText("after");
    assertThat(form.getByLabel("after")).isFocused();
    assertThat(form.locator("#sleeping .parameters p").first()).isVisible();

    form.getByLabel("after").fill("1h");
    button("Apply").click();
    assertThat(page.locator("#in-force")).hasText("least-loaded, idle-timeout");
    assertThat(broker.get("/policy", JsonNode.class).at("/powerPolicyParameters/after").asString())
        .isEqualTo("1h");

    page.locator("#sleeping select").selectOption("always-on");
    page.locator("#sleeping select").selectOption("idle-timeout");
    assertThat(form.getByLabel("after")).hasValue("1h");
    form.getByLabel("after").fill("2h");
    button("Discard").click();
    assertThat(form.getByLabel("after")).hasValue("1h");
  }

  @Test
  void aKilledSiteIsNoSavingAndComesBack() {
    button("Kill us").click();
    button("Kill").click();
    assertThat(site("us")).hasAttribute("data-state", Pattern.compile("suspect|lost"));
    assertThat(page.locator("#totals")).containsText("the last figures of 1 silent site");

    button("Revive us").click();
    assertThat(site("us")).containsText("in service");
  }

  @Test
  void aLostBrokerIsAnnouncedUntilItIsBack() {
    federation.broker().crash();
    try {
      assertThat(page.getByRole(AriaRole.ALERT)).containsText("the last that was heard");
    } finally {
      federation.broker().start();
    }
    assertThat(page.locator("#link")).hasText("live");
    assertThat(page.locator(".site[data-state=in-service]")).hasCount(2);
    assertThat(page.locator("body")).hasAttribute("data-events", "followed");
  }

  @Test
  void aWrongTokenIsAskedForAgain() {
    page.evaluate("sessionStorage.clear()");
    enterToken("wrong");
    assertThat(page.locator("#token")).containsText("refused that token");

    enterToken(TOKEN);
    submit("too-big", "eu", "100");
    assertThat(page.locator("#submit output")).containsText("1 job rejected");
  }

  @Test
  void nothingOverflowsAPhone() throws Exception {
    String id = "w".repeat(200);
    broker.call("POST", "/jobs", Map.of("id", id, "duration", 0));
    page.setViewportSize(360, 740);

    assertThat(button(id)).isVisible();
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
  }

  private void cancelJob() {
    button("Cancel job").click();
    button("End it").click();
  }

  /** One of the clicks of a double click, from 1. */
  private void click(int count) {
    page.mouse().down(new Mouse.DownOptions().setClickCount(count));
    page.mouse().up(new Mouse.UpOptions().setClickCount(count));
  }

  private void enterToken(String token) {
    Locator field = page.locator("#token input");
    field.fill(token);
    field.press("Enter");
  }

  private void submit(String id, String origin, String cores) {
    page.locator("#submit [name=job]").fill(id);
    page.locator("#submit [name=origin]").selectOption(origin);
    page.locator("#submit [name=cores]").fill(cores);
    page.locator("#submit [name=duration]").fill("3600");
    page.locator("#submit [name=duration]").press("Enter");
  }

  private Locator site(String name) {
    return page.getByRole(AriaRole.ARTICLE, new Page.GetByRoleOptions().setName(name));
  }

  private Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }
}
