package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.SITES;
import static dev.isobar.scenario.Scenarios.federation;
import static dev.isobar.scenario.Scenarios.file;
import static dev.isobar.scenario.Scenarios.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FederationKeysTest {
  @TempDir Path folder;

  @Test
  void everyKeyOfASiteReachesTheModel() {
    Federation federation =
        federation(
            """
            sites:
              - {name: eu, count: 2, servers: 20, processorsPerServer: 2, coresPerProcessor: 4,
                 speed: 1.5, backgroundLoad: 25%, queue: Time-Shared, sleepProcessors: true,
                 price: 0.1, electricityPrice: [0.2, -0.1], carbon: 300, features: gpu,
                 memory: 1000, bandwidth: 50, callsPerServer: 7, callUtilization: 0.8,
                 power: {site: {idleWatts: 100}, server: {offWatts: 9, idleWatts: 60},
                         processor: {idleWatts: 20}, core: {idleWatts: 1, usedWatts: 8},
                         wake: {time: 1m, watts: 300}}}
            """);
    PowerModel power =
        new PowerModel(
            new PowerModel.Level(0, 100),
            new PowerModel.Level(9, 60),
            new PowerModel.Level(0, 20),
            new PowerModel.Level(0, 1),
            8,
            Time.MINUTE,
            300,
            List.of());
    Tariff tariff =
        new Tariff(0.1, new HourlySeries(List.of(0.2, -0.1)), HourlySeries.constant(300));
    assertThat(federation.site(1))
        .isEqualTo(
            new Site(
                "eu-2",
                20,
                2,
                4,
                1.5,
                0.25,
                QueueDiscipline.TIME_SHARED,
                true,
                power,
                tariff,
                new SiteLimits(1000, 50, 7, 0.8),
                List.of("gpu")));
    assertThat(federation(SITES).site(0)).isEqualTo(Site.of("eu", 1, 8));
  }

  @Test
  void everyRuleReachesTheModel() {
    Rules rules =
        federation(
                SITES
                    + """
                    reportInterval: 0
                    migration: {time: 3s}
                    calls: {maxDelay: 400ms}
                    maxAttempts: 2
                    measure: {from: 1h, to: 2h}
                    overflow:
                      after: 5s
                      budget: 10
                      clouds: [{name: sky, speed: 2, price: 0.5, efficiency: 0.1, delay: 9ms}]
                    """)
            .rules();
    Overflow overflow =
        new Overflow(List.of(new Overflow.Cloud("sky", 2, 0.5, 0.1, 9_000)), 5 * Time.SECOND, 10);
    assertThat(rules)
        .isEqualTo(
            new Rules(
                0, 3 * Time.SECOND, 400_000, 2, overflow, new Span(Time.HOUR, 2 * Time.HOUR)));
    assertThat(federation(SITES).rules()).isEqualTo(Rules.DEFAULT);
  }

  @Test
  void aPresetGivesCoresAndACurveAndRefusesTermsThatItReplaces() {
    Site site = federation("sites: [{name: a, power: dell-r740}]").site(0);
    assertThat(site.cores()).isEqualTo(56);
    assertThat(site.serverWatts(site.capacity() / 2)).isEqualTo(224);
    assertThatThrownBy(
            () ->
                federation("sites: [{name: a, power: {preset: dell-r740, core: {usedWatts: 1}}}]"))
        .hasMessageContaining("sites.a.power.core has no effect");
  }

  @Test
  void drawnSitesFollowTheirOwnSeedAndNotTheRuns() {
    ScenarioFile grid =
        file(
            "sites: [{name: r, count: 50, coresPerProcessor: {distribution: uniform, min: 1, max: 4}}]");
    assertThat(grid.scenario().federation().sites().stream().map(Site::cores).distinct())
        .containsOnly(1, 2, 3, 4);
    assertThat(grid.with("seed", "2").federationDigest()).isEqualTo(grid.federationDigest());
    assertThat(grid.with("sites.r.seed", "2").federationDigest())
        .isNotEqualTo(grid.federationDigest());
  }

  @Test
  void aLinkOverridesTheDefaultPathForEverySiteOfAnEntry() {
    Network network =
        federation(
                "sites: [{name: a, count: 2}, {name: b}]\nnetwork: {delay: 5ms, loss: 1%, links: [{between: [a, b], delay: 9ms}]}")
            .network();
    assertThat(List.of(network.delay(0, 1), network.delay(0, 2), network.delay(2, 1)))
        .containsExactly(5_000L, 9_000L, 9_000L);
    assertThat(network.loss(0, 2)).isEqualTo(0.01);
  }

  @Test
  void aLatticeHasEdgesUnlessItWraps() {
    ScenarioFile grid =
        file("sites: [{name: s, count: 12}]\nnetwork: {lattice: {width: 4, delay: 1s}}");
    Network four = grid.scenario().federation().network();
    assertThat(four.neighbours(0)).containsExactly(1, 4);
    assertThat(four.neighbours(5)).containsExactly(1, 4, 6, 9);
    assertThat(four.delay(0, 11)).isEqualTo(Time.SECOND);
    assertThat(
            grid.with("network.lattice.neighbours", "8")
                .scenario()
                .federation()
                .network()
                .neighbours(4))
        .containsExactly(0, 1, 5, 8, 9);
    assertThat(
            grid.with("network.lattice.wrap", "true")
                .scenario()
                .federation()
                .network()
                .neighbours(0))
        .containsExactly(1, 3, 4, 8);
  }

  @Test
  void everyKindOfFaultReachesTheModel() {
    List<Fault> faults =
        file(SITES
                + """
                faults:
                  - {at: 1h, crash: us, for: 10m}
                  - {crash: any, every: 1h, for: 1m, until: 1d}
                  - {partition: [broker, eu/node]}
                  - {delay: 1s, loss: 5%, duplication: 0.1}
                  - {drain: us}
                """)
            .scenario()
            .faults();
    assertThat(faults)
        .containsExactly(
            Fault.once(
                new Fault.Crash(List.of(Address.node(1), Address.balancer(1))),
                Time.HOUR,
                10 * Time.MINUTE),
            new Fault(new Fault.Crash(List.of()), 0, Time.MINUTE, Time.HOUR, Time.DAY),
            Fault.once(
                new Fault.Partition(List.of(Address.BROKER, Address.node(0))), 0, Time.NEVER),
            Fault.once(new Fault.Noise(Time.SECOND, 0.05, 0.1), 0, Time.NEVER),
            Fault.once(new Fault.Drain(1), 0, Time.NEVER));
  }

  @Test
  void sitesFromATraceAreSizedForTheLoadAndItsWidestJob() {
    write(
        folder,
        "log.swf",
        """
        ; Partition: 1 north.example
        1 0 -1 700 1 -1 -1 -1 -1 -1 1 1 1 -1 -1 1 -1 -1
        2 100 -1 1 6 -1 -1 -1 -1 -1 1 1 1 -1 -1 2 -1 -1
        """);
    Scenario scenario =
        ScenarioFile.parse(
                "sites: [{fromTrace: {load: 70%}}]\nworkload: [{trace: log.swf}]", folder)
            .scenario();
    assertThat(scenario.federation().sites())
        .extracting(Site::name, Site::cores)
        .containsExactly(tuple("north.example", 10), tuple("partition-2", 6));
    assertThat(Scenarios.jobs(scenario.workload())).extracting(Job::origin).containsExactly(0, 1);
  }

  @Test
  void originsThatDifferOnlyInLetterCaseMakeOneSite() {
    write(folder, "a.csv", "arrival,duration,origin\n0,100,EU\n100,200,eu\n");
    write(folder, "b.csv", "arrival,duration,origin\n0,100,Eu\n100,100,Eu\n");
    String yaml = "sites: [{fromTrace: 50%}]\nworkload: [{trace: a.csv}, {trace: b.csv}]";
    Scenario scenario = ScenarioFile.parse(yaml, folder).scenario();
    assertThat(scenario.federation().sites())
        .extracting(Site::name, Site::cores)
        .containsExactly(tuple("EU", 10));
    assertThat(Scenarios.jobs(scenario.workload())).extracting(Job::origin).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{server: {idleWatts: 100}}", "{curve: [50, 200]}", "dell-r740"})
  void gpusDrawTheTypicalWattsUnlessStated(String power) {
    assertThat(
            Scenarios.federation("sites: [{name: a, gpusPerServer: 2, power: " + power + "}]")
                .sites()
                .get(0)
                .power()
                .gpu())
        .isEqualTo(new PowerModel.Gpu(50, 250));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bandwidth: 100 | delay: 0     | data: 5       | 1
          bandwidth: 100 | delay: 0     | after: {a: 5} | 1
          bandwidth: 100 | delay: 0     | after: a      | 0
          bandwidth: 100 | bandwidth: 8 | data: 5       | 0
          speed: 1       | delay: 0     | data: 5       | 0
          """)
  void dataIsWarnedOfIfOnlyASiteHasABandwidth(
      String site, String network, String job, int warnings) {
    Workload workload = withKeys(site, network, job);
    Scenarios.jobs(workload);
    assertThat(workload.notes().warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("network.bandwidth is not set"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          speed: 1         | bandwidth: 1Gbps | data: 5   | megabits a second
          bandwidth: 1Gbps | delay: 0         | data: 5   | megabits a second
          memory: 2GB      | delay: 0         | data: 5   | megabytes
          speed: 1         | delay: 0         | data: 2GB | megabytes
          """)
  void anAmountWithAUnitIsToldTheUnitThatItTakes(
      String site, String network, String job, String unit) {
    assertThatThrownBy(() -> withKeys(site, network, job))
        .hasMessageContaining("must be a number of " + unit);
  }

  private static Workload withKeys(String site, String network, String job) {
    return Scenarios.file(
            """
            sites: [{name: eu}, {name: us, %s}]
            network: {%s}
            workload: [{jobs: [{id: a, duration: 1}, {duration: 1, %s}]}]
            """
                .formatted(site, network, job))
        .scenario()
        .workload();
  }
}
