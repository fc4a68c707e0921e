package dev.isobar.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.broker.Broker;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change of policy after the old one has packed the calls and let the other servers sleep. */
class PolicyChangeTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();
  private static final long CHANGE = 10 * Time.MINUTE;
  private static final Scenario PACKED =
      ScenarioFile.parse(
              """
              sites:
                - {name: new, servers: 6, coresPerProcessor: 4, power: {server: {idleWatts: 50}, wake: {time: 20s}}}
                - {name: old, servers: 6, coresPerProcessor: 4, power: {server: {idleWatts: 200}, wake: {time: 40s}}}
              policy: forecast-pack
              workload:
                - generate: {kind: voip, until: 13m, ratePerSecond: 1.5, cores: 0.1, duration: 60s}
              """,
              Path.of(""))
          .scenario();

  @Test
  void aChangeAtOnceBlocksCalls() {
    Result result = run(broker -> broker.changePolicies(PolicyPair.of("local")));

    assertThat(result.jobs().blocked()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "random", "least-loaded", "power-of-two", "forecast-pack"})
  void aChangeThatWaitsBlocksNone(String policy) {
    Result result = run(broker -> broker.changePoliciesOnceAwake(PolicyPair.of(policy)));

    assertThat(result.jobs().blocked()).isZero();
  }

  @Test
  void theLastOfTwoChangesTakesOverAfterTheSlowestSiteHasWoken() {
    List<Broker> seen = new ArrayList<>();
    Result result =
        run(
            broker -> {
              broker.changePoliciesOnceAwake(PolicyPair.of("random"));
              broker.changePoliciesOnceAwake(PolicyPair.of("local"));
              assertThat(broker.policyWait().policies()).isEqualTo(PACKED.policies());
              assertThat(broker.policyWait().until()).isEqualTo(CHANGE + 42 * Time.SECOND);
              seen.add(broker);
            });

    assertThat(seen.get(0).policyWait()).isNull();
    // Half of the 207 calls that follow are at home there.
    assertThat(result.sites().get(1).completed())
        .isGreaterThan(run(broker -> {}).sites().get(1).completed() + 70);
  }

  private static Result run(Consumer<Broker> change) {
    Simulation simulation = new Simulation(PACKED, CATALOG, RunObserver.NONE);
    try (JobStream jobs = PACKED.workload().open(PACKED.seed())) {
      simulation.start(jobs);
      simulation.at(CHANGE - Time.SECOND, Broker::poll);
      simulation.at(CHANGE, change);
      simulation.advance();
    }
    return simulation.finish();
  }
}
