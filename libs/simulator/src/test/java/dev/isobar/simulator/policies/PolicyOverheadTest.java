package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Scripted;
import dev.isobar.simulator.Simulation;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every policy sets few timers while idle, and gives a reason for each decision. */
class PolicyOverheadTest {
  /** All but {@code remote}, which needs an endpoint. */
  static List<String> policies() {
    return PolicyCatalog.installed().policies().stream()
        .map(PolicyProvider::name)
        .filter(name -> !name.equals("remote"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("policies")
  void aQuietYearSetsNextToNoTimers(String policy) {
    AtomicLong timers = new AtomicLong();
    PolicyProvider<?> provider =
        PolicyCatalog.installed().policies().stream()
            .filter(installed -> installed.name().equals(policy))
            .findAny()
            .orElseThrow();
    Scenario scenario =
        PlayedScenario.scenario(
                """
                sites: [{name: s, count: 3, servers: 4}]
                workload:
                  - jobs: [{kind: voip, duration: 60}, {duration: 180d}, {arrival: 365d, duration: 1}]
                """)
            .withPolicies(Scripted.PAIR);
    PolicyCatalog catalog =
        PolicyCatalog.installed()
            .with(Scripted.policy(context -> create(provider, counting(context, timers))));
    assertThat(Simulation.run(scenario, catalog).jobs().completed()).isEqualTo(3);
    assertThat(timers.get()).isLessThan(1000);
  }

  @ParameterizedTest
  @MethodSource("policies")
  void everyDecisionGivesItsReason(String policy) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, count: 3, servers: 2}]
            policy: %s
            workload:
              - generate: {origin: s-1, count: 200, ratePerSecond: 1, duration: 60}
              - generate: {kind: voip, count: 200, ratePerSecond: 1, duration: 60}
            """,
            policy);
    assertThat(run.decisions())
        .hasSizeGreaterThanOrEqualTo(400)
        .noneMatch(made -> made.note().isEmpty());
  }

  private static <P extends Record> Policy create(
      PolicyProvider<P> provider, PolicyContext context) {
    return provider.create(context, provider.defaults());
  }

  private static PolicyContext counting(PolicyContext context, AtomicLong timers) {
    return (PolicyContext)
        Proxy.newProxyInstance(
            PolicyContext.class.getClassLoader(),
            new Class<?>[] {PolicyContext.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("after")) {
                timers.incrementAndGet();
              }
              return method.invoke(context, arguments);
            });
  }
}
