package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.kit.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A ledger under one federation after another. */
class FederationChangeTest {
  private static final JobOptions PINNED = JobOptions.builder().pinned(true).build();

  @TempDir Path folder;
  private Database database;
  private Bench bench;

  @BeforeEach
  void open() {
    database = LedgerContract.open(Settings.NONE.with("ISOBAR_DATA", folder.toString()));
  }

  @AfterEach
  void close() {
    bench.close();
    database.close();
  }

  @Test
  void whateverTheSitesBecomeEveryEndedJobAndTotalStays() {
    Random random = new Random(1);
    List<String> names = new ArrayList<>(List.of("a", "b", "c", "d"));
    run("sites: [{name: a}]");
    for (int round = 0; round < 12; round++) {
      Result before = bench.result();
      bench.ledger.commit();
      List<String> stories = bench.stories(database, JobState.COMPLETED);
      Collections.shuffle(names, random);
      List<String> sites =
          names.stream()
              .limit(1 + random.nextInt(4))
              .map(
                  name ->
                      "{name: %s, servers: %d, price: 1}".formatted(name, 1 + random.nextInt(3)))
              .toList();

      run("{sites: %s, network: {delay: %dms}}".formatted(sites, random.nextInt(140)));

      Result after = bench.result();
      assertThat(bench.stories(database, JobState.COMPLETED)).isEqualTo(stories);
      assertThat(after)
          .usingRecursiveComparison()
          .withEqualsForType((x, y) -> Math.abs(x - y) < 1e-9, Double.class)
          .ignoringFields("sites", "origins", "unknown", "offeredLoad")
          .isEqualTo(before);
      assertThat(after.sites())
          .containsAll(before.sites().stream().filter(site -> site.energyJoules() > 0).toList());
      assertThat(after.origins()).containsAll(before.origins());
      for (int site = 0; site < sites.size(); site++) {
        String id = round + "-" + site;
        int elsewhere = random.nextInt(sites.size());
        bench.complete(bench.submit(call(site).build("call " + id)), elsewhere);
        bench.complete(bench.submit(batch(site).build("batch " + id)), elsewhere);
        bench.submit(batch(site).build("open " + id));
        bench.broker.cancel(bench.state.header().nextSerial() - 1);
        meter(site, 100 * (site + 1), 5);
      }
      bench.ledger.saveMeters();
      if (round % 2 == 0) {
        bench.ledger.tick();
      }
    }
  }

  @Test
  void theJobsOfARemovedSiteGoOnElsewhereUnlessTheyCannot() {
    run("{sites: [{name: a, servers: 4}, {name: b}, {name: c}], maxAttempts: 1}");
    bench.run(bench.submit(batch(0).build("running")), 0);
    bench.submit(batch(0).options(PINNED).build("pinned"));
    bench.submit(batch(0).cores(32).build("too large"));
    bench.submit(Job.builder().duration(10).options(PINNED).build("dealt and pinned"));
    bench.run(bench.submit(call(0).build("call")), 0);
    bench.submit(batch(0).build("in the backlog"));
    bench.broker.drain(2, true);

    run("{sites: [{name: c}, {name: b}], maxAttempts: 1}");

    assertThat(bench.ledger.restartsSites()).isTrue();
    assertThat(bench.openIds()).containsExactly("running", "dealt and pinned", "in the backlog");
    assertThat(job("running").stamp().attempt()).isEqualTo(2);
    assertThat(bench.ledger.places().name(job("running").job().origin())).isEqualTo("a");
    assertThat(job("pinned").reason()).isEqualTo("it is pinned to site a, which was removed");
    assertThat(job("too large").reason()).contains("no site can run it");
    assertThat(bench.result().jobs()).isEqualTo(new Result.Jobs(6, 0, 0, 0, 0, 1, 2, 3));
    assertThat(bench.ledger.unfinished().calls()).isZero();
    assertThat(bench.state.header().drained()).containsExactly(0);
    for (JobStatus open : bench.state.openJobs()) {
      bench.complete(open.stamp().serial(), open.home());
    }
    assertThat(bench.result().jobs().completed()).isEqualTo(3);
  }

  @Test
  void aWorkflowEndsOrGoesOnWithTheJobsOfARemovedSite() {
    run("{sites: [{name: a}, {name: b}]}");
    bench.complete(bench.submit(batch(1).build("done")), 1);
    long awaited = bench.submit(batch(0).build("awaited"));
    bench.submit(batch(1).options(PINNED).build("pinned"));
    List<JobStatus> named = List.of(job("done"), job("awaited"), job("pinned"));
    JobOptions both = JobOptions.builder().after(Map.of("done", 5.0, "awaited", 0.0)).build();
    JobOptions doomed = JobOptions.builder().after(Map.of("pinned", 0.0)).build();
    bench.broker.submitTogether(
        List.of(
            batch(1).options(both).build("goes on"), batch(0).options(doomed).build("cancelled")),
        named);

    run("{sites: [{name: a}]}");
    bench.complete(awaited, 0);

    assertThat(job("cancelled").state()).isEqualTo(JobState.CANCELLED);
    assertThat(job("goes on").progress().awaitsOthers()).isFalse();
  }

  @Test
  void aNewPriceInterruptsNothingAndCountsFromTheChange() {
    run("sites: [{name: a, price: 2}]");
    long serial = bench.submit(batch(0).build("running"));
    bench.run(serial, 0);
    bench.submit(call(0).build("a second later"));

    run("sites: [{name: a, price: 30}]");
    bench.submit(call(0).build("and another"));
    bench.broker.cancel(serial);

    assertThat(bench.ledger.restartsSites()).isFalse();
    assertThat(job("running").stamp().attempt()).isEqualTo(1);
    assertThat(job("running").progress().cost()).isEqualTo(1 * 2 + 1 * 30);
  }

  @Test
  void utilizationIsOfTheCoresThatThereWereAtEachTime() {
    run("sites: [{name: a, coresPerProcessor: 1}]");
    bench.complete(bench.submit(batch(0).build("nine seconds")), 0);
    meter(0, 0, 9);
    run("sites: [{name: new, coresPerProcessor: 2}, {name: a, coresPerProcessor: 3}]");
    bench.complete(bench.submit(batch(0).build("nine more")), 0);
    meter(0, 0, 9);
    meter(1, 0, 9);

    assertThat(bench.result().sites())
        .extracting(Result.SiteResult::coreUtilization)
        .containsExactly(9.0 / (9 * 2), 18.0 / (9 * 1 + 9 * 3));
    assertThat(bench.result().offeredLoad()).isEqualTo(20.0 / (9 * 1 + 1 * 5));
  }

  @Test
  void aTotalWithAPartMissingStaysUnknown() {
    run("sites: [{name: a}, {name: b, carbon: 1}]");
    bench.submitBatchJob("a second passes");
    meter(0, 100, 0);

    run("sites: [{name: b, carbon: 1}]");

    assertThat(bench.result().carbonGrams()).isNull();
    assertThat(bench.result().unknown())
        .containsEntry("carbonGrams", "before the scenario was changed: site a states no carbon");
  }

  @Test
  void aCloudKeepsItsJobsUntilItIsRemoved() {
    String cloud = "{sites: [%s], overflow: {clouds: [{name: c, price: 2, speed: 0.1}]}}";
    run(cloud.formatted("{name: a}"));
    bench.submit(batch(0).build("overflows"));
    bench.ringTimersUntil(100 * Time.SECOND);
    run(cloud.formatted("{name: b}, {name: a}"));
    assertThat(bench.ledger.places().name(job("overflows").site())).isEqualTo("c");
    assertThat(bench.state.header().spent()).isEqualTo(2 * 100);
    bench.submit(call(0).build("a second later"));

    run("sites: [{name: a}]");

    assertThat(bench.openIds()).containsExactly("overflows");
    assertThat(job("overflows").progress().cost()).isCloseTo(2, within(1e-9));
    assertThat(bench.result().external().cost()).isCloseTo(2, within(1e-9));
    assertThat(bench.state.header().spent()).isCloseTo(2, within(1e-9));
  }

  @Test
  void aJobOnItsWayToACloudFollowsChangesToTheCloudAndItsLink() {
    String cloud =
        "{sites: [{name: a}], network: {%s}, overflow: {clouds: [{name: c, price: %d}]}}";
    JobOptions large = JobOptions.builder().data(1e6).build();
    run(cloud.formatted("bandwidth: 1", 2));
    bench.submit(batch(0).options(large).build("overflows"));
    bench.ringTimersUntil(100 * Time.SECOND);

    run(cloud.formatted("bandwidth: 1", 3));
    assertThat(job("overflows").progress().transferring()).isTrue();
    assertThat(bench.state.header().spent()).isEqualTo(3 * 10);

    run("sites: [{name: a}]");
    assertThat(job("overflows").progress().transferring()).isFalse();
    assertThat(bench.state.header().spent()).isZero();

    run(cloud.formatted("bandwidth: 1", 2));
    bench.ringTimersUntil(300 * Time.SECOND);
    assertThat(job("overflows").progress().transferring()).isTrue();
    run(cloud.formatted("delay: 0", 2));
    assertThat(job("overflows").state()).isEqualTo(JobState.RUNNING);
  }

  @Test
  void aChangeThatIsNotCommittedLeavesNoTrace() {
    String yaml =
        "{sites: [{name: a, carbon: [1, 2], memory: 9, features: [x]}, {name: b}],"
            + " network: {links: [{between: [a, b], delay: 1ms}]}, overflow: {clouds: [{name: c, carbon: [3, 4]}]}}";
    run(yaml);
    bench.submit(batch(0).options(PINNED).build("pinned"));
    bench.ledger.commit();
    bench.close();

    new Bench(database, Bench.config("sites: [{name: b}]"), Duration.ZERO).close();
    bench = new Bench(database, Bench.config(yaml), Duration.ZERO);

    assertThat(bench.openIds()).containsExactly("pinned");
    assertThat(bench.ledger.places().history().earlier()).isEmpty();
  }

  /** Stops the broker, if one runs, and starts one with this scenario. */
  private void run(String yaml) {
    if (bench != null) {
      bench.ledger.saveMeters();
      bench.ledger.commit();
      bench.close();
    }
    bench = new Bench(database, Bench.config(yaml), Duration.ofDays(1));
    bench.ledger.commit();
  }

  private void meter(int site, double joules, double coreSeconds) {
    Consumption used = new Consumption(joules, coreSeconds, 0, 0);
    bench
        .state
        .meters()
        .record(
            Address.node(site),
            new Reading(
                bench.incarnation(), bench.now(), new Usage(used, used, 0, Map.of()), 0, null));
  }

  private JobStatus job(String id) {
    return bench.ledger.find(List.of(id)).get(0).status();
  }

  private static Job.Builder batch(int origin) {
    return Job.builder().duration(10).origin(origin);
  }

  private static Job.Builder call(int origin) {
    return batch(origin).kind(JobKind.VOIP);
  }
}
