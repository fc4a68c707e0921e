package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlannedStopTest {
  private static final Address NODE = Address.node(0);
  private static final Address BALANCER = Address.balancer(0);

  private StoppableFederation sites =
      new StoppableFederation(PolicyCatalog.installed(), PolicyPair.DEFAULT);

  @Test
  void aCallFromASiteThatIsStoppingStartsElsewhereAtOnce() {
    sites.stop(NODE, 20);
    sites.submit("in the same instant", call(0, 1, 1));
    sites.pass(0.5);
    sites.submit("later", call(0, 1, 1));
    sites.pass(0.1);

    assertThat(sites.state(0)).isEqualTo(SiteState.STOPPING);
    assertThat(sites.jobs.values())
        .allMatch(job -> job.state() == JobState.RUNNING && job.site() != 0);
  }

  @Test
  void aCallMayUseTheWholeGraceAndNoMore() {
    sites.submit("within", call(0, 20, 1));
    sites.submit("beyond", call(0, 22, 1));
    sites.pass(0.001);
    sites.stop(NODE, 20);
    sites.pass(25);

    assertThat(sites.jobs.get("within").state()).isEqualTo(JobState.COMPLETED);
    assertThat(sites.jobs.get("beyond").state()).isEqualTo(JobState.DROPPED);
    assertThat(sites.jobs.get("beyond").reason()).isEqualTo("its site was stopped before it ended");
    assertThat(sites.runs(NODE)).isFalse();
  }

  @Test
  void aNodeWithNoCallsDoesNotWaitForItsGrace() {
    sites.submit("long", batch(0, 1000, 1));
    sites.pass(1);
    sites.stop(NODE, 600);
    sites.pass(4);

    assertThat(sites.runs(NODE)).isFalse();
  }

  @Test
  void batchJobsLeaveWithTheirProgress() {
    sites.submit("running", batch(0, 100, 64));
    sites.submit("queued", batch(0, 10, 1));
    sites.pass(60);
    sites.stop(NODE, 20);
    sites.pass(100);

    JobStatus moved = sites.jobs.get("running");
    assertThat(sites.jobs.values()).allMatch(PlannedStopTest::completedInOneAttempt);
    assertThat(moved.site()).isNotZero();
    assertThat(moved.progress().migrations()).isOne();
    assertThat(moved.changedAt() - moved.job().arrival()).isBetween(seconds(100), seconds(110.5));
  }

  @Test
  void aPinnedJobWaitsForItsSiteWithItsProgress() {
    sites.submit("pinned", batch(0, 100, 1).options(JobOptions.builder().pinned(true).build()));
    sites.pass(60);
    sites.stop(NODE, 20);
    sites.pass(300);
    assertThat(sites.jobs.get("pinned").state()).isEqualTo(JobState.ACCEPTED);

    sites.start(NODE);
    sites.pass(43);

    assertThat(sites.jobs.get("pinned")).matches(PlannedStopTest::completedInOneAttempt);
    assertThat(sites.jobs.get("pinned").progress().migrations()).isZero();
  }

  @Test
  void aBalancerHandsOverWhatItsPolicyHolds() {
    sites =
        new StoppableFederation(
            PolicyCatalog.installed()
                .with(
                    Scripted.policy(
                        context ->
                            arrived -> {
                              if (context.self() != 0) {
                                arrived.forEach(job -> context.place(job, context.self()));
                              }
                            })),
            Scripted.PAIR);
    sites.submit("held", batch(0, 1, 1));
    sites.pass(30);
    sites.stop(BALANCER, 20);
    sites.pass(1.1);

    assertThat(sites.jobs.get("held")).matches(PlannedStopTest::completedInOneAttempt);
  }

  @Test
  void aStoppedSiteIsNeverLostEvenToANewBrokerAndReturnsWhenItIsStarted() {
    sites.stop(BALANCER, 20);
    sites.pass(60);
    assertThat(sites.state(0)).isEqualTo(SiteState.STOPPING);
    sites.stop(NODE, 20);
    sites.pass(60);
    sites.kill(Address.BROKER);
    sites.startBroker();
    sites.pass(60);
    assertThat(sites.state(0)).isEqualTo(SiteState.STOPPED);

    sites.start(NODE);
    sites.start(BALANCER);
    sites.pass(1);
    assertThat(sites.state(0)).isEqualTo(SiteState.IN_SERVICE);
    sites.kill(NODE);
    sites.pass(12);
    assertThat(sites.state(0)).isEqualTo(SiteState.LOST);
  }

  @Test
  void aNodeThatIsKilledWhileItSignsOffIsLost() {
    sites.submit("call", call(0, 100, 1));
    sites.pass(1);
    sites.stop(NODE, 20);
    sites.pass(5);
    sites.kill(NODE);
    sites.pass(12);

    assertThat(sites.state(0)).isEqualTo(SiteState.LOST);
    assertThat(sites.jobs.get("call").state()).isEqualTo(JobState.DROPPED);
  }

  @Test
  void aSignOffReachesTheNextBroker() {
    sites.submit("moved", batch(0, 20, 1));
    sites.pass(1);
    sites.kill(Address.BROKER);
    sites.stop(NODE, 20);
    sites.pass(2);
    sites.startBroker();
    sites.pass(30);

    assertThat(sites.state(0)).isEqualTo(SiteState.STOPPED);
    assertThat(sites.jobs.get("moved")).matches(PlannedStopTest::completedInOneAttempt);
  }

  @Test
  void withNoBrokerItEndsAllTheSame() {
    sites.kill(Address.BROKER);
    sites.stop(NODE, 600);
    sites.pass(StoppableFederation.RECOVERY.lostAfter());

    assertThat(sites.runs(NODE)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "random", "power-of-two", "least-loaded", "forecast-pack"})
  void restartingEachSiteInTurnUnderLoadLosesNothing(String policy) {
    for (int seed = 0; seed < 5; seed++) {
      sites =
          new StoppableFederation(
              PolicyCatalog.installed(),
              new PolicyPair(
                  new PolicyChoice(policy, Map.of()), new PolicyChoice("always-on", Map.of())));
      Random random = new Random(seed);
      for (int site = 0; site < 3; site++) {
        int restarted = site;
        List<Address> services = List.of(Address.node(site), Address.balancer(site));
        // Together, as a whole site is updated, or one after the other.
        for (List<Address> group :
            random.nextBoolean() ? List.of(services) : services.stream().map(List::of).toList()) {
          loadUntil(random, () -> random.nextInt(50) == 0);
          group.forEach(service -> sites.stop(service, 10));
          loadUntil(random, () -> group.stream().noneMatch(sites::runs));
          for (Address service : group) {
            loadUntil(random, () -> random.nextInt(50) == 0);
            sites.start(service);
          }
          loadUntil(random, () -> sites.state(restarted) == SiteState.IN_SERVICE);
        }
      }
      sites.pass(120);

      assertThat(sites.jobs.values())
          .as("seed %d", seed)
          .hasSizeGreaterThan(500)
          .allMatch(PlannedStopTest::completedInOneAttempt);
    }
  }

  /** About 20 calls and 5 batch jobs a second. */
  private void loadUntil(Random random, BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      sites.submit(
          "job-" + sites.jobs.size(),
          (random.nextInt(5) == 0
                  ? batch(0, 0.1 + 15 * random.nextDouble(), 1)
                  : call(0, 0.1 + 9 * random.nextDouble(), 0.1))
              .origin(random.nextInt(3)));
      sites.pass(0.08 * random.nextDouble());
    }
  }

  private static boolean completedInOneAttempt(JobStatus job) {
    return job.state() == JobState.COMPLETED && job.stamp().attempt() == 1;
  }
}
