package dev.isobar.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.policy.Provider;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Fault;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Scripted;
import dev.isobar.simulator.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Set {@code -Dseeds=10000} for a long run of the fault simulation, or {@code -Dseed=N} for one.
 */
class EveryPolicyTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed().with(new Restless());
  private static final Long ONLY_SEED = Long.getLong("seed");

  static List<String> policies() {
    // `remote` needs an endpoint; its own tests run this check against one.
    return CATALOG.policies().stream()
        .map(Provider::name)
        .filter(name -> !name.equals("remote"))
        .toList();
  }

  /** Each power policy in turn, and none. */
  static PolicyPair pair(String policy, long turn) {
    int choice = (int) (turn % (CATALOG.powerPolicies().size() + 1));
    return choice == 0
        ? PolicyPair.of(policy)
        : PolicyPair.of(policy, CATALOG.powerPolicies().get(choice - 1).name());
  }

  /** Each policy in turn, with each power policy. */
  private static PolicyPair pair(long seed) {
    List<String> policies = policies();
    return pair(policies.get((int) (seed % policies.size())), seed / policies.size());
  }

  private static long[] seeds(long byDefault) {
    return ONLY_SEED != null
        ? new long[] {ONLY_SEED}
        : LongStream.rangeClosed(1, Long.getLong("seeds", byDefault)).toArray();
  }

  @ParameterizedTest
  @MethodSource("policies")
  void keepsTheProperties(String policy) {
    long completed = 0;
    for (long seed = 1; seed <= 40; seed++) {
      completed += PolicyCheck.check(CATALOG, pair(policy, seed), seed, false).jobs().completed();
    }
    assertThat(completed).isGreaterThan(1000);
  }

  @Test
  void noAcceptedJobIsLostWhateverFails() {
    long jobs = 0;
    long lostToFaults = 0;
    long withEverything = 0;
    for (long seed : seeds(300)) {
      Result result = PolicyCheck.check(CATALOG, pair(seed), seed, true);
      withEverything += ranWorkflowsTransfersAndGpus(result) ? 1 : 0;
      Result.Jobs ended = result.jobs();
      jobs += ended.submitted();
      lostToFaults += ended.dropped() + ended.failed();
    }
    System.out.printf("%d jobs ended once each; faults dropped or failed %d%n", jobs, lostToFaults);
    System.out.printf("%d seeds had workflows, transfers and GPUs at once%n", withEverything);
    if (ONLY_SEED == null) {
      assertThat(lostToFaults).as("jobs that the faults lost").isPositive();
      assertThat(withEverything).as("seeds with workflows, transfers and GPUs").isPositive();
    }
  }

  private static boolean ranWorkflowsTransfersAndGpus(Result result) {
    return result.workflows() != null
        && result.workflows().dependencyWaitSeconds() != null
        && result.transfers() != null
        && result.transfers().jobs() > 0
        && result.sites().stream()
            .anyMatch(site -> site.gpuUtilization() != null && site.gpuUtilization() > 0);
  }

  /** A job is only ever lost with a node, a balancer or a message, and these faults lose none. */
  @Test
  void brokerCrashesAndDrainsLoseNoJobAndStartNoneAgain() {
    Fault.Effect brokerCrash = new Fault.Crash(List.of(Address.BROKER));
    for (long seed : seeds(100)) {
      Scenario drawn = RandomScenario.draw(seed, pair(seed), true);
      List<Fault> faults = new ArrayList<>();
      for (Fault fault : drawn.faults()) {
        Fault.Effect effect = fault.effect() instanceof Fault.Drain ? fault.effect() : brokerCrash;
        faults.add(new Fault(effect, fault.at(), fault.length(), fault.every(), fault.until()));
      }
      Scenario scenario =
          new Scenario(
              "test", seed, drawn.federation(), drawn.policies(), drawn.workload(), faults);
      List<JobStatus> steps = new ArrayList<>();
      RunObserver observer =
          new RunObserver() {
            @Override
            public void changed(JobRecord job) {
              steps.add(job.status());
            }
          };
      new Simulation(scenario, CATALOG, observer).run();
      assertThat(steps)
          .as("seed %d", seed)
          .noneMatch(job -> job.state() == JobState.DROPPED || job.state() == JobState.FAILED)
          .noneMatch(job -> job.stamp().attempt() > 1 && job.holder() != Holder.CLOUD);
    }
  }

  /** On this seed, two sites each ask to move the same jobs the moment that they land. */
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aJobIsNotSentBackAndForthForEver() {
    Result result = PolicyCheck.check(CATALOG, PolicyPair.of("sandpile", "always-on"), 672, true);

    assertThat(result.migrations()).isPositive();
  }

  @Test
  void aPolicyThatStrandsJobsFailsAndNamesItsSeed() {
    PolicyCatalog catalog = CATALOG.with(Scripted.policy(context -> jobs -> {}));
    assertThatThrownBy(() -> PolicyCheck.check(catalog, Scripted.PAIR, 7, false))
        .isInstanceOf(Violation.class)
        .hasMessageContainingAll("seed 7", "never places job");
  }
}
