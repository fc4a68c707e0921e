package dev.isobar.broker.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.broker.ledger.Past;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  private Past past;

  @BeforeEach
  void open(@TempDir Path folder) {
    past = new Past(folder);
  }

  @AfterEach
  void close() {
    past.close();
  }

  @Test
  void theEnergyOfARangeIsItsSecondsTimesWatts() {
    past.draw(0, 0);
    past.draw(100, 20);
    past.draw(300, 40);
    past.draw(50, 45);
    History history = past.history();

    assertThat(history.result(seconds(5, 30)).energyJoules())
        .isCloseTo(15 * 100 + 10 * 300, within(1e-6));
    assertThat(history.result(seconds(30, 42)).energyJoules())
        .isCloseTo(10 * 300 + 2 * 50, within(1e-6));
    assertThat(history.result(history.range(null, null)).energyJoules())
        .isEqualTo(20 * 100 + 20 * 300 + 5 * 50);
    assertThat(history.meteredFrom(0)).isTrue();
  }

  @Test
  void metersFromBeforeTheFirstSampleAreNotKnown() {
    past.draw(100, 20);
    past.draw(100, 40);

    assertThat(past.history().meteredFrom(19 * Time.SECOND)).isFalse();
    assertThat(past.history().meteredFrom(20 * Time.SECOND)).isTrue();
  }

  @Test
  void aRangeHasTheJobsThatArrivedInItWithTheLengthsThatTheyHad() {
    past.start(5, batch("early"));
    past.cancel(
        18, past.start(10, Job.builder().kind(JobKind.VOIP).duration(600).build("hung up")));
    past.start(20, batch("running"));
    past.start(30, batch("late"));
    List<Job> jobs = new ArrayList<>();

    past.history().arrivals(seconds(10, 30), jobs::add);

    assertThat(jobs)
        .extracting(Job::id, job -> job.duration() / Time.SECOND)
        .containsExactly(tuple("hung up", 7L), tuple("running", 100L));
    assertThat(past.history().result(seconds(10, 30)).jobs())
        .isEqualTo(new Result.Jobs(2, 0, 1, 0, 0, 0, 0, 1));
  }

  @Test
  void aCallOfUnknownLengthHasWhatItRanOrElseTheMeanOfTheOthers() {
    Job.Builder call =
        Job.builder().kind(JobKind.VOIP).options(JobOptions.builder().lease(Time.HOUR).build());
    past.cancel(2, past.submit(1, call.build("never started")));
    past.hangUp(21, past.start(10, call.build("short")));
    past.hangUp(61, past.start(30, call.build("long")));
    past.start(70, call.build("running"));
    past.draw(0, 76);
    List<Job> jobs = new ArrayList<>();

    past.history().arrivals(seconds(0, 80), jobs::add);

    assertThat(jobs)
        .noneMatch(Job::openEnded)
        .extracting(job -> job.duration() / Time.SECOND)
        .containsExactly(20L, 10L, 30L, 5L);
  }

  @Test
  void aJobWaitsForNoneFromBeforeTheRange() {
    past.start(5, batch("a"));
    past.start(10, batch("b"));
    past.submit(
        20, batch("c").withOptions(JobOptions.builder().after(Map.of("a", 0.0, "b", 2.0)).build()));
    List<Job> jobs = new ArrayList<>();

    past.history().arrivals(seconds(10, 30), jobs::add);

    assertThat(jobs.get(1).options().after()).isEqualTo(Map.of("b", 2.0));
  }

  @Test
  void aJobThatWasCancelledWithItsPredecessorKeepsItsLengthUnlessAUserCancelledThat() {
    past.submit(1, Job.builder().duration(100).cores(1000).build("rejected"));
    past.submit(2, after("rejected", "wanted"));
    past.submit(3, after("wanted", "wanted too"));
    long withdrawn = past.submit(4, batch("withdrawn"));
    past.submit(5, after("withdrawn", "unwanted"));
    past.submit(6, after("unwanted", "unwanted too"));
    past.cancel(7, withdrawn);
    List<Job> jobs = new ArrayList<>();

    past.history().arrivals(seconds(0, 10), jobs::add);

    assertThat(past.history().result(seconds(0, 10)).jobs().cancelled()).isEqualTo(5);
    assertThat(jobs)
        .extracting(job -> job.duration() / Time.SECOND)
        .containsExactly(100L, 100L, 100L, 0L, 0L, 0L);
  }

  @Test
  void aRangeKeepsTheJobsAndTheEnergyOfASiteThatWasRemoved() {
    past.draw(0, 0);
    past.cancel(3, past.submit(2, batch("unplaced").withOrigin(0)));
    past.hangUp(
        15, past.start(5, Job.builder().kind(JobKind.VOIP).duration(60).origin(0).build("call")));
    past.submit(16, batch("stays").withOrigin(1));
    past.draw(100, 20);
    String stays = past.history().result(seconds(0, 20)).sites().get(1).name();
    Result before = past.history().result(seconds(0, 20));

    past.changeTo("sites: [{name: " + stays + ", coresPerProcessor: 4}]");

    Result after = past.history().result(seconds(0, 20));
    assertThat(after.jobs()).isEqualTo(before.jobs());
    assertThat(after.calls()).isEqualTo(before.calls());
    assertThat(after.energyJoules()).isEqualTo(20 * 100);
    assertThat(after.sites()).containsExactly(before.sites().get(1), before.sites().get(0));
    assertThat(past.history().federationChangedSince(0)).isTrue();
    List<Job> jobs = new ArrayList<>();
    past.history().arrivals(seconds(0, 20), jobs::add);
    assertThat(jobs).extracting(Job::origin).containsExactly(Job.NO_ORIGIN, Job.NO_ORIGIN, 0);
  }

  @Test
  void aChangeOfPolicyCountsOnlyForTheRangesThatHoldIt() {
    past.draw(0, 0);
    past.draw(0, 20);
    past.changePolicy("random");
    past.draw(0, 21);
    past.draw(0, 40);
    History history = past.history();

    assertThat(history.policyChangedIn(seconds(0, 20))).isFalse();
    assertThat(history.policyChangedIn(seconds(0, 30))).isTrue();
    assertThat(history.policyChangedIn(history.range(null, null))).isTrue();
    assertThat(history.policyChangedIn(seconds(25, 40))).isFalse();
  }

  @Test
  void aRangeThatHasNotBegunOrRunsBackwardIsRefused() {
    past.draw(0, 20);

    assertThatThrownBy(() -> past.history().range(21 * Time.SECOND, null))
        .hasMessage("from must be before the present, which is 20");
    assertThatThrownBy(() -> past.history().range(5L, 5L)).hasMessage("to must be later than from");
  }

  private static Job batch(String id) {
    return Job.builder().duration(100).build(id);
  }

  private static Job after(String parent, String id) {
    return batch(id).withOptions(JobOptions.builder().after(Map.of(parent, 0.0)).build());
  }

  private static Span seconds(long from, long to) {
    return new Span(from * Time.SECOND, to * Time.SECOND);
  }
}
