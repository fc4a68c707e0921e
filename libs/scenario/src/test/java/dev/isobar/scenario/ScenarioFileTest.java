package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.SITES;
import static dev.isobar.scenario.Scenarios.federation;
import static dev.isobar.scenario.Scenarios.file;
import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioFileTest {
  @TempDir Path folder;

  @Test
  void everyShippedScenarioReadsAndHasJobs() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../../scenarios"))) {
      List<Path> shipped = files.filter(path -> path.toString().endsWith(".yaml")).toList();
      assertThat(shipped).hasSizeGreaterThan(3);
      for (Path path : shipped) {
        try (JobStream stream = ScenarioFile.read(path).scenario().workload().open(1)) {
          assertThat(stream.next()).as(path.toString()).isNotNull();
        }
      }
    }
  }

  @Test
  void theDemoIsLivelyAtOnceAndLastsADay() {
    List<Job> jobs = jobs(ScenarioFile.demo().scenario().workload());
    assertThat(jobs.get(20).arrival()).isLessThan(10 * Time.SECOND);
    assertThat(jobs.get(jobs.size() - 1).arrival()).isBetween(23 * Time.HOUR, Time.DAY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          netwerk: {}                                   | unknown key 'netwerk'; did you mean network?
          network: {delay: 1,5}                         | write decimals with a point
          network: {delay:5ms}                          | put a space after the colon
          network: {delay: soon}                        | network.delay must be a time
          network: {links: [{between: [eu, usa]}]}      | 'usa' is not a site; did you mean us?
          network: {lattice: {width: 3}}                | network.lattice.width must divide the 2 sites
          measure: {from: 2h, to: 1h}                   | measure.to must be later than from
          maxAttempts: 0                                | maxAttempts must be from 1 to 1000
          seed: 1.5                                     | seed must be a whole number
          sites: []                                     | sites is given twice
          faults: [{at: 1h}]                            | faults.0 needs one of crash
          faults: [{crash: eu/disk}]                    | must end in /node or /balancer
          faults: [{crash: eu, every: 1h}]              | faults.0.for is required with every
          faults: [{crash: eu, loss: 0.1}]              | loss cannot be given together with crash
          workload: [{generate: {duration: 1}}]         | workload.0.generate.count is required
          workload: [{jobs: [{duration: 1, cores: 1.5}]}] | workload.0.jobs.0.cores must be a whole number
          workload: [{jobs: [{duration: {mean: 1}}]}]   | duration.distribution is required
          workload: [{jobs: [], origin: eu}]            | workload.0.origin belongs in each job
          workload: [{trace: a.csv, zone: Europe/Berln}] | did you mean Europe/Berlin?
          name: *nothing                                | refers to no earlier &nothing
          name: a: b                                    | not valid YAML
          """)
  void aMistakeNamesItsLineAndField(String line, String message) {
    assertThatThrownBy(() -> file(SITES + line).scenario())
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("scenario, line 2: ")
        .hasMessageContaining(message);
  }

  @Test
  void aValueThatTheModelRefusesIsTracedToItsOwnLine() {
    Path path = write(folder, "a.yaml", "sites:\n  - name: eu\n    servers: 2\n    speed: 0\n");
    assertThatThrownBy(() -> ScenarioFile.read(path).scenario())
        .hasMessageStartingWith(path + ", line 4: sites.eu.speed must be from 0.001");
  }

  @Test
  void anUnknownPolicyNamesItsLine() {
    assertThatThrownBy(() -> file(SITES + "policy: nearest").scenario(PolicyCatalog.installed()))
        .hasMessageStartingWith("scenario, line 2: policy 'nearest' is unknown");
  }

  @Test
  void inputPastALimitIsRefused() {
    StringBuilder doubling = new StringBuilder("a0: &a0 [x, x]\n");
    for (int level = 1; level < 40; level++) {
      doubling.append("a%d: &a%d [*a%d, *a%d]\n".formatted(level, level, level - 1, level - 1));
    }
    assertThatThrownBy(() -> file(doubling.toString()))
        .hasMessageContaining("over 5 million values");
    assertThatThrownBy(() -> file("[".repeat(100) + "]".repeat(100)))
        .hasMessageContaining("20 levels");
    assertThatThrownBy(() -> federation("sites: [{name: a, count: 100001}]"))
        .hasMessageContaining("from 1 to 100000");
    assertThatThrownBy(
            () ->
                federation(
                    "sites: [{name: a, count: 2000}]\nnetwork: {links: [{between: [a, a]}]}"))
        .hasMessageContaining("a million links");
  }

  @Test
  void jsonAndWindowsTextDescribeTheSameFederation() throws IOException {
    String expected = file(SITES).federationDigest();
    Path json =
        write(
            folder,
            "a.json",
            "\ufeff{\r\n\t\"sites\": [\r\n\t\t{\"name\":\"eu\"}, {\"name\":\"us\"}]\r\n}");
    Path wide = Files.writeString(folder.resolve("b.yaml"), SITES, StandardCharsets.UTF_16);
    assertThat(ScenarioFile.read(json).federationDigest()).isEqualTo(expected);
    assertThat(ScenarioFile.read(wide).federationDigest()).isEqualTo(expected);
    assertThat(ScenarioFile.read(wide).scenario().name()).isEqualTo("b");
  }

  @Test
  void theDigestFollowsTheFederationAloneAndOpensNoTrace() {
    ScenarioFile plain = file(SITES);
    ScenarioFile same =
        plain
            .with("workload", "[{trace: absent.csv}]")
            .with("seed", "7")
            .with("reportInterval", "1000ms");
    assertThat(same.scenario().seed()).isEqualTo(7);
    assertThat(same.federationDigest()).isEqualTo(plain.federationDigest());
    for (String path :
        List.of("sites.us.servers", "network.delay", "migration.time", "sites.eu.carbon")) {
      assertThat(plain.with(path, "2").federationDigest())
          .as(path)
          .isNotEqualTo(plain.federationDigest());
    }
  }

  @Test
  void aSettingReachesEntriesByNamePositionOrStar() {
    ScenarioFile changed =
        file("sites: [{name: eu}, {name: a.example.org}, {name: us}]")
            .with("sites.*.servers", "3")
            .with("sites.a.example.org.servers", "4")
            .with("sites.2.servers", "5");
    assertThat(changed.scenario().federation().sites())
        .extracting(Site::servers)
        .containsExactly(3, 4, 5);
    assertThat(changed.with("sites.eu", "null").scenario().federation().size()).isEqualTo(2);
  }

  @Test
  void aSettingAddsAParameterToAPolicyGivenByName() {
    ScenarioFile base = file(SITES + "policy: pa-adroc").with("policy.upperBound", "0.7");
    assertThat(base.scenario().policies().policy())
        .isEqualTo(new PolicyChoice("pa-adroc", Map.of("upperBound", "0.7")));
    assertThat(base.with("policy", "{name: x, a: 1}").scenario().policies().policy())
        .isEqualTo(new PolicyChoice("x", Map.of("a", "1")));
  }

  @Test
  void aBadSettingIsNamedInPlaceOfALine() {
    assertThatThrownBy(() -> file(SITES).with("sites.eu.server", "1"))
        .hasMessage("sites.eu.server=1: unknown key 'server' in sites.eu; did you mean servers?");
    assertThatThrownBy(() -> file(SITES).with("sites.usa.servers", "1"))
        .hasMessageContaining("did you mean us?");
    assertThatThrownBy(() -> file(SITES).with("sites.eu.servers", "many").scenario())
        .hasMessage("sites.eu.servers=many: sites.eu.servers must be a number, not 'many'");
  }

  @Test
  void itsTextReadsBackTheSame() {
    ScenarioFile changed =
        ScenarioFile.demo()
            .with("sites.*.servers", "3")
            .with("name", "'a: #b'")
            .with("sites.eu.features", "['null']");
    ScenarioFile again = file(changed.yaml());
    assertThat(again.federationDigest()).isEqualTo(changed.federationDigest());
    assertThat(again.scenario().name()).isEqualTo("a: #b");
    assertThat(again.yaml()).isEqualTo(changed.yaml());
  }

  @Test
  void aStandaloneCopyNeedsNoFile() {
    Path trace = write(folder, "jobs.csv", "arrival,duration,origin\n0,500,a\n100,200,b\n");
    Path grid = write(folder, "grid.csv", "time,g\n2024-01-01 00:00,1.5\n2024-01-01 01:00,2\n");
    Path path =
        write(
            folder,
            "a.yaml",
            "sites: [{fromTrace: 50%, carbon: grid.csv}]\nworkload: [{trace: jobs.csv}]");
    ScenarioFile whole = ScenarioFile.read(path);
    ScenarioFile copy = ScenarioFile.parse(whole.standalone().yaml(), folder.resolve("elsewhere"));
    assertThat(whole.inputs()).containsExactly(path, trace, grid);
    assertThat(copy.inputs()).isEmpty();
    assertThat(copy.federationDigest()).isEqualTo(whole.federationDigest());
  }
}
