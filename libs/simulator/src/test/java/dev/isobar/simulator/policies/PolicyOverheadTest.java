package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.policies.lattice.Spd;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Scripted;
import dev.isobar.simulator.Simulation;
import java.lang.reflect.Proxy;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every policy sets few timers while idle, reads a long queue sparingly, and gives a reason for
 * each decision.
 */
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
    Scenario scenario =
        PlayedScenario.scenario(
                """
                sites: [{name: s, count: 3, servers: 4}]
                workload:
                  - jobs: [{kind: voip, duration: 60}, {duration: 180d}, {arrival: 365d, duration: 1}]
                """)
            .withPolicies(Scripted.PAIR);
    PolicyCatalog catalog = catalogOf(policy, context -> counting(context, timers));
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

  @ParameterizedTest
  @MethodSource("policies")
  void aLongerQueueCostsNoMoreReadsForEachJob(String policy) {
    assertThat(readsPerJob(policy, 600)).isLessThan(1.5 * readsPerJob(policy, 150));
  }

  @Test
  void workThatANeighbourKeepsRefusingIsNotReadInFullAtEachStep() {
    assertThat(readsPerRefusedJob(4_000)).isLessThan(1.5 * readsPerRefusedJob(1_000));
  }

  /** With this seed the first site cooperates for good, and another defects for good. */
  private static double readsPerRefusedJob(int jobs) {
    Scenario scenario =
        PlayedScenario.scenario(
                """
                seed: 13
                sites: [{name: s, count: 4, coresPerProcessor: 100}]
                workload: [{generate: {count: %d, origin: s-1, duration: 10s}}]
                """
                    .formatted(jobs))
            .withPolicies(Scripted.PAIR);
    Spd.Settings printed = new Spd.Settings(5, 1, Time.SECOND, 0.5, 0, 0.1, Spd.Payoffs.PRINTED);
    AtomicLong reads = new AtomicLong();
    Simulation.run(
        scenario,
        PolicyCatalog.installed()
            .with(
                Scripted.policy(
                    context -> new Spd().create(countingReads(context, reads), printed))));
    return reads.doubleValue() / jobs;
  }

  /** With this many each of pinned, constrained and talking jobs, the last with a deadline. */
  private static double readsPerJob(String policy, int each) {
    Scenario scenario =
        PlayedScenario.scenario(
                """
                sites: [{name: a, coresPerProcessor: 2, features: [x]}, {name: b, coresPerProcessor: 2}]
                workload:
                  - generate: {count: %1$d, origin: a, pinned: true, duration: 1m}
                  - generate: {count: %1$d, origin: a, requires: [x], duration: 1m}
                  - generate: {count: %1$d, origin: random, duration: 1m, deadline: 2d,
                               talk: {pairs: 20, messagesPerSecond: 1}}
                """
                    .formatted(each))
            .withPolicies(Scripted.PAIR);
    AtomicLong reads = new AtomicLong();
    Simulation.run(scenario, catalogOf(policy, context -> countingReads(context, reads)));
    return reads.doubleValue() / each;
  }

  /** The scripted policy of this catalog is the named one, on a wrapped context. */
  private static PolicyCatalog catalogOf(String policy, UnaryOperator<PolicyContext> wrap) {
    PolicyProvider<?> provider =
        PolicyCatalog.installed().policies().stream()
            .filter(installed -> installed.name().equals(policy))
            .findAny()
            .orElseThrow();
    return PolicyCatalog.installed()
        .with(Scripted.policy(context -> create(provider, wrap.apply(context))));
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

  /** Counts each call, and each job that a call gives. */
  @SuppressWarnings("unchecked") // A proxy's arguments and results are untyped.
  private static PolicyContext countingReads(PolicyContext context, AtomicLong reads) {
    return (PolicyContext)
        Proxy.newProxyInstance(
            PolicyContext.class.getClassLoader(),
            new Class<?>[] {PolicyContext.class},
            (proxy, method, arguments) -> {
              reads.incrementAndGet();
              if (method.getName().equals("visitMovableJobs")) {
                Predicate<SiteJob> counter = job -> reads.incrementAndGet() > 0;
                arguments[0] = counter.and((Predicate<SiteJob>) arguments[0]);
              }
              Object result = method.invoke(context, arguments);
              if (method.getName().equals("ownJobs")) {
                return countingView((Collection<SiteJob>) result, reads);
              }
              reads.addAndGet(result instanceof Collection<?> copy ? copy.size() : 0);
              return result;
            });
  }

  private static Collection<SiteJob> countingView(Collection<SiteJob> jobs, AtomicLong reads) {
    return new AbstractCollection<>() {
      @Override
      public Iterator<SiteJob> iterator() {
        return jobs.stream().peek(job -> reads.incrementAndGet()).iterator();
      }

      @Override
      public int size() {
        return jobs.size();
      }
    };
  }
}
