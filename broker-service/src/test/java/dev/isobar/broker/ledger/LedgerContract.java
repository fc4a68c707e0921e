package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the ledger must do on every database. */
abstract class LedgerContract implements FormatOneContract {
  Settings settings;
  Database database;
  Bench bench;
  private LedgerReader reader;

  static Database open(Settings settings) {
    return Database.open(settings.bind(BrokerProperties.class));
  }

  /** Waits until the database has noticed that the last writer has gone. */
  static Bench claim(Database database, Duration retention) {
    return claim(database, Bench.TWO_SITES, retention);
  }

  static Bench claim(Database database, FederationConfig config, Duration retention) {
    for (int tries = 0; ; tries++) {
      try {
        return new Bench(database, config, retention);
      } catch (Unavailable e) {
        assertThat(tries).as(e.getMessage()).isLessThan(3000);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
    }
  }

  @BeforeEach
  void open() throws Exception {
    settings = emptyLedger();
    database = open(settings);
    bench = claim(database, Duration.ofDays(1));
    reader = new LedgerReader(database, bench.ledger.places());
  }

  @AfterEach
  void close() {
    bench.close();
    database.close();
  }

  private void restart(Duration retention) {
    bench.close();
    bench = claim(database, retention);
  }

  private void commitAndRestart() {
    bench.ledger.commit();
    restart(Duration.ofDays(1));
  }

  @Test
  void everyFieldOfAnOpenJobOutlivesARestart() {
    JobOptions.TaskCall task = new JobOptions.TaskCall("sum", Map.of("to", "9"));
    JobOptions options =
        JobOptions.builder()
            .deadline(9)
            .requires(List.of("gpu"))
            .pinned(true)
            .talksTo(Map.of("peer", 0.1))
            .task(task)
            .memory(0.3)
            .bandwidth(0.7)
            .codec(Codec.G729)
            .build();
    Job job =
        Job.builder()
            .duration(3e9)
            .cores(2)
            .origin(1)
            .estimate(5)
            .patience(6)
            .group("'g'")
            .options(options)
            .build("é😀'; --");
    long serial = bench.submit(job);
    bench.run(serial, 1);
    JobStatus before = bench.state.openJob(serial);

    commitAndRestart();

    assertThat(bench.state.openJobs()).containsExactly(before);
    assertThat(reader.job(job.id()).orElseThrow().status()).isEqualTo(before);
  }

  @Test
  void whatWasNotCommittedIsNeitherSeenNorKept() {
    bench.submitBatchJob("kept");
    bench.ledger.commit();
    bench.submitBatchJob("lost");
    assertThat(bench.ledger.find(List.of("lost", "kept", "other"))).hasSize(2);
    assertThat(reader.job("lost")).isEmpty();

    restart(Duration.ofDays(1));

    assertThat(bench.openIds()).containsExactly("kept");
    assertThat(bench.result().jobs().submitted()).isEqualTo(1);
  }

  @Test
  void aStatusFromMemoryIsTheOneThatTheTableHas() {
    List<String> ids = new ArrayList<>(List.of("absent"));
    for (int number = 0; number < 2 * Bench.WINDOW; number++) {
      ids.add("job " + number);
      bench.submitBatchJob("job " + number);
    }
    bench.complete(1, 0);
    bench.ledger.commit();
    bench.complete(2, 0);
    bench.run(3, 1);

    List<JobStatus> statuses = bench.ledger.statuses(ids);

    assertThat(statuses)
        .hasSize(2 * Bench.WINDOW)
        .hasSameElementsAs(bench.ledger.find(ids).stream().map(StoredJob::status).toList());
  }

  @Test
  void aPolicyChangeAndADrainOutliveARestart() {
    bench.broker.changePolicies(PolicyPair.of("random", "idle-timeout"));
    bench.broker.drain(1, true);
    BrokerState.Header before = bench.state.header();

    commitAndRestart();

    assertThat(bench.state.header()).isEqualTo(before);
    assertThat(bench.broker.siteState(1)).isEqualTo(SiteState.DRAINED);
  }

  @Test
  void totalsAreExactWhetherAJobEndedBeforeOrAfterTheCheckpoint() {
    Consumption used = new Consumption(4, 3, 2, 1);
    bench
        .state
        .meters()
        .record(Address.node(0), new Reading(1, 9, new Usage(used, used, 7, Map.of()), 8, null));
    bench.complete(bench.submitBatchJob("before"), 0);
    bench.ledger.tick();
    bench.complete(bench.submitBatchJob("after"), 1);
    bench.complete(bench.submit(Job.builder().kind(JobKind.VOIP).duration(7).build("call")), 0);
    bench.submit(Job.builder().duration(1).cores(99).build("too wide"));
    bench.submitBatchJob("open");
    Result before = bench.result();

    commitAndRestart();
    assertThat(bench.result()).isEqualTo(before);
    bench.ledger.tick();
    commitAndRestart();

    assertThat(bench.result()).isEqualTo(before);
    assertThat(before.jobs()).isEqualTo(new Result.Jobs(5, 3, 0, 1, 0, 0, 0, 1));
  }

  @Test
  void totalsOutliveTheJobsThatRetentionDeletes() {
    restart(Duration.ofDays(-1));
    bench.complete(bench.submitBatchJob("counted"), 0);
    bench.submitBatchJob("open");
    bench.ledger.tick();
    bench.complete(bench.submitBatchJob("not yet counted"), 0);
    Result before = bench.result();

    commitAndRestart();

    assertThat(ids(all(null, false, 10))).containsExactly("open", "not yet counted");
    assertThat(bench.result()).isEqualTo(before);
  }

  @Test
  void theHistoryIsWholeFromJustAfterTheLastJobOrSampleThatWasDeleted() {
    restart(Duration.ofDays(-1));
    HistoryReader history = reader.history();
    bench.submitBatchJob("open");
    bench.complete(bench.submitBatchJob("deleted"), 0);
    bench.ledger.tick();
    bench.complete(bench.submitBatchJob("kept"), 0);
    bench.ledger.commit();
    List<String> read = new ArrayList<>();

    history.readOpenAt(12 * Time.SECOND, job -> read.add(job.job().id()));
    history.read(
        history.serials(new Span(history.retainedSince(), Time.NEVER)),
        job -> read.add(job.job().id()));

    assertThat(history.retainedSince()).isEqualTo(2 * Time.SECOND + 1);
    assertThat(read).containsExactly("open", "kept", "kept");

    for (long minute = 1; minute <= 3; minute++) {
      bench.ledger.offer(new Sample(minute * Time.MINUTE, Map.of(), 0, Map.of(), 0, 0));
    }
    bench.ledger.commit();

    assertThat(history.retainedSince()).isEqualTo(2 * Time.MINUTE);
    assertThat(history.samplesAround(0))
        .extracting(Sample::at)
        .containsExactly(2 * Time.MINUTE, 3 * Time.MINUTE);
  }

  @Test
  void aFinishedJobIsKeptUntilItsRetentionIsOver() {
    bench.complete(bench.submitBatchJob("recent"), 0);
    bench.ledger.tick();
    bench.ledger.commit();

    assertThat(reader.job("recent")).isPresent();
  }

  @Test
  void theBacklogKeepsItsOrderThroughCancellationsAndRestarts() {
    List<String> expected = new ArrayList<>();
    for (int serial = 1; serial <= 500; serial++) {
      expected.add("job " + bench.submitBatchJob("job " + serial));
    }
    List<String> completed = new ArrayList<>();
    while (!bench.openIds().isEmpty()) {
      assertThat(bench.ledger.backlog().size())
          .isEqualTo(Math.max(0, expected.size() - completed.size() - Bench.WINDOW));
      JobStatus oldest = bench.state.openJobs().get(0);
      long serial = oldest.stamp().serial();
      bench.complete(serial, 0);
      completed.add(oldest.job().id());
      if (serial % 50 == 1) {
        assertThat(bench.broker.cancel(serial + 10).state()).isEqualTo(JobState.CANCELLED);
        expected.remove("job " + (serial + 10));
      }
      if (serial == 260) {
        commitAndRestart();
      }
    }

    assertThat(completed).isEqualTo(expected).hasSize(490);
  }

  @Test
  void jobsPinnedToADrainedSiteKeepNoOtherJobOfThatHomeWaiting() {
    JobOptions pinned = JobOptions.builder().pinned(true).build();
    for (int index = 0; index < 500; index++) {
      bench.submit(Job.builder().duration(1).origin(0).options(pinned).build("pinned " + index));
    }
    long earlier = bench.submitBatchJob("earlier");
    bench.broker.drain(0, true);
    commitAndRestart();
    for (int serial = 1; serial <= Bench.WINDOW; serial++) {
      bench.giveBack(serial);
    }
    bench.broker.tick();
    assertThat(bench.openIds()).containsExactly("pinned 0", "pinned 1", "pinned 2", "earlier");

    bench.complete(earlier, 1);
    bench.complete(bench.submitBatchJob("later"), 1);
    bench.broker.drain(0, false);

    for (int index = 0; index < 500; index++) {
      assertThat(bench.openIds())
          .hasSizeLessThanOrEqualTo(Bench.WINDOW)
          .startsWith("pinned " + index);
      bench.complete(index + 1, 0);
    }
    assertThat(bench.openIds()).isEmpty();
  }

  @Test
  void historyAndEventsHaveEachStepOnce() {
    long serial = bench.submitBatchJob("mover");
    bench.run(serial, 0);
    commitAndRestart();
    bench.run(serial, 0);
    bench.complete(serial, 1);
    bench.ledger.commit();

    List<Step> history = reader.job("mover").orElseThrow().history();
    assertThat(history.stream().map(step -> step.state() + " " + step.site()))
        .containsExactly("ACCEPTED -1", "RUNNING 0", "RUNNING 1", "COMPLETED 1");
    assertThat(
            reader.eventsAfter(0).stream()
                .flatMap(run -> run.events().stream())
                .map(JobEvent::step))
        .isEqualTo(history);
    assertThat(reader.eventsAfter(2))
        .singleElement()
        .extracting(LedgerReader.Events::firstId)
        .isEqualTo(3L);
  }

  @Test
  void listsArePagedAndFiltered() {
    bench.complete(bench.submitBatchJob("a%1"), 1);
    bench.submitBatchJob("a_2");
    bench.submit(Job.builder().kind(JobKind.VOIP).duration(1).build("A%3"));
    bench.ledger.commit();

    LedgerReader.Page first = all(null, false, 2);
    assertThat(ids(first)).containsExactly("a%1", "a_2");
    assertThat(ids(all(first.next(), false, 2))).containsExactly("A%3");
    assertThat(all(null, false, 3).next()).isNull();
    assertThat(ids(all(all(null, true, 1).next(), true, 5))).containsExactly("a_2", "a%1");
    assertThat(filtered(JobState.ACCEPTED, null, JobKind.BATCH, null)).containsExactly("a_2");
    assertThat(filtered(null, 1, null, null)).containsExactly("a%1");
    assertThat(filtered(null, null, null, "a%")).containsExactly("a%1");
  }

  @Test
  void everyCombinationOfFiltersListsExactlyItsJobsInBothOrders() {
    // Enough between the named jobs that a prefix is also looked for in the index of ids.
    submitNamedJobs("a%", "é", "ê");
    for (int filler = 0; filler < JobSearch.NEAREST; filler++) {
      bench.submit(Job.builder().duration(1).origin(0).build("filler " + filler));
    }
    submitNamedJobs("a%" + Character.toString(Character.MAX_CODE_POINT), "A%", "a_", "a", "b");
    bench.ledger.commit();
    List<JobStatus> all = pagesOf(null, null, null, null, false, 1000);

    for (JobState state : Arrays.asList(null, JobState.COMPLETED, JobState.FAILED)) {
      for (Integer site : Arrays.asList(null, 0, 1)) {
        for (JobKind kind : Arrays.asList(null, JobKind.BATCH, JobKind.VOIP)) {
          for (String prefix : Arrays.asList(null, "a%", "é")) {
            List<JobStatus> expected =
                all.stream()
                    .filter(job -> state == null || job.state() == state)
                    .filter(job -> site == null || job.site() == site)
                    .filter(job -> kind == null || job.job().kind() == kind)
                    .filter(job -> prefix == null || job.job().id().startsWith(prefix))
                    .toList();
            int limit = 1 + expected.size() / 3;
            assertThat(pagesOf(state, site, kind, prefix, false, limit)).isEqualTo(expected);
            List<JobStatus> newestFirst = pagesOf(state, site, kind, prefix, true, limit);
            Collections.reverse(newestFirst);
            assertThat(newestFirst).isEqualTo(expected);
          }
        }
      }
    }
    assertThat(all).hasSize(JobSearch.NEAREST + 8 * 4);
  }

  @Test
  void aPageOfVeryLargeJobsEndsEarlyAndTheNextCarriesOn() {
    Map<String, Double> peers = new HashMap<>();
    for (int peer = 0; peer < 1000; peer++) {
      peers.put("é".repeat(190) + peer, 1.0);
    }
    JobOptions large = JobOptions.builder().deadline(9).talksTo(peers).build();
    for (int number = 1; number <= 12; number++) {
      bench.submit(Job.builder().duration(1).options(large).build("job " + number));
    }
    bench.ledger.commit();

    LedgerReader.Page first = all(null, false, 100);

    // Each has about 390 kB, and a page ends with the job that takes it past 4 MB.
    assertThat(ids(first)).hasSize(11);
    assertThat(ids(all(first.next(), false, 100))).containsExactly("job 12");
  }

  @Test
  void anUnrelatedFederationIsRefusedAndHarmsNothing() {
    bench.submitBatchJob("kept");
    bench.ledger.commit();
    bench.close();
    FederationConfig other = Bench.config("{name: other, sites: [{name: elsewhere}]}");

    Throwable refusal;
    do {
      refusal = catchThrowable(() -> Ledger.claim(database, other.scenario(), Duration.ZERO));
    } while (refusal instanceof Unavailable);

    assertThat(refusal)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("belongs to scenario 'scenario'");
    restart(Duration.ofDays(1));
    assertThat(bench.openIds()).containsExactly("kept");
  }

  @Test
  void aBrokerThatTheLedgerNoLongerNamesCanWriteNothing() {
    bench.ledger.commit();
    try (Session successor = Session.borrow(database.readers())) {
      successor.update("UPDATE broker SET incarnation = incarnation + 1");
    }
    bench.submitBatchJob("late");

    assertThatThrownBy(bench.ledger::commit)
        .isInstanceOf(Unavailable.class)
        .hasMessageContaining("taken over");

    assertThat(reader.job("late")).isEmpty();
  }

  @Test
  void theLedgerOfALaterVersionIsRefused() {
    bench.ledger.commit();
    try (Session later = Session.borrow(database.readers())) {
      later.update("UPDATE flyway_schema_history SET version = '999'");
    }
    database.close();
    database = open(settings);

    assertThatThrownBy(() -> database.migrate(Bench.TWO_SITES, false))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("999");
  }

  private LedgerReader.Page all(Long after, boolean newestFirst, int limit) {
    return reader.jobs(new JobQuery(null, null, null, null, after, newestFirst, limit));
  }

  /** For each prefix, two completed calls, a running call and a completed batch job. */
  private void submitNamedJobs(String... prefixes) {
    for (String prefix : prefixes) {
      Job.Builder call = Job.builder().kind(JobKind.VOIP).duration(1);
      bench.complete(bench.submit(call.build(prefix + "z")), 0);
      bench.complete(bench.submit(call.build(prefix)), 1);
      bench.run(bench.submit(call.build(prefix + "2")), 1);
      bench.complete(bench.submit(Job.builder().duration(1).origin(1).build(prefix + "3")), 1);
    }
  }

  private List<JobStatus> pagesOf(
      JobState state, Integer site, JobKind kind, String prefix, boolean newestFirst, int limit) {
    List<JobStatus> jobs = new ArrayList<>();
    Long after = null;
    do {
      LedgerReader.Page page =
          reader.jobs(new JobQuery(state, site, kind, prefix, after, newestFirst, limit));
      page.jobs().forEach(job -> jobs.add(job.status()));
      after = page.next();
    } while (after != null);
    return jobs;
  }

  private List<String> filtered(JobState state, Integer site, JobKind kind, String prefix) {
    return ids(reader.jobs(new JobQuery(state, site, kind, prefix, null, false, 10)));
  }

  private static List<String> ids(LedgerReader.Page page) {
    return page.jobs().stream().map(job -> job.status().job().id()).toList();
  }
}
