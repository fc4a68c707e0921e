package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.batch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workflows as a live broker gets them: with no size, in several requests, and across restarts. */
class WorkflowFlowTest {
  private BrokerBench bench = BrokerBench.withWindow(10);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDiamondRunsInOrderAndIsCountedOnceWhereverTheBrokerRestarts(boolean restarts) {
    bench.submitTogether(job("d", "b", "c"), job("b", "a"), job("c", "a"), job("a"));
    assertThat(handedOut()).containsExactly("a");
    assertThat(bench.last("d").state()).isEqualTo(JobState.ACCEPTED);

    assertThat(complete("a", 100, restarts)).containsExactly("b", "c");
    assertThat(complete("c", 200, restarts)).isEmpty();
    assertThat(complete("b", 300, restarts)).containsExactly("d");
    assertThat(complete("d", 450, restarts)).isEmpty();

    assertThat(bench.last("d").progress().precedence().lastAwaited()).isEqualTo("b");
    assertThat(bench.last("d").outcome().dependencyWait()).isEqualTo(300 * Time.SECOND);
    assertThat(bench.result().workflows().each())
        .containsExactly(new Result.WorkflowResult("a", 4, 4, 0, 450.0, 300, 1.5));
    assertThat(bench.state.workflowJobs()).isZero();
  }

  @Test
  void ranksComeFromEstimatesAndNotFromDurations() {
    Job last = batch().estimate(7).options(after("a")).build("b");
    bench.submitTogether(batch().estimate(5).build("a"), last);

    assertThat(bench.last("a").progress().precedence().rank()).isEqualTo(12 * Time.SECOND);
    assertThat(bench.last("b").progress().precedence().rank()).isEqualTo(7 * Time.SECOND);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jobsSentOneByOneWaitForAPlainJobAndShareItsName(boolean restarts) {
    bench.submit("a", batch());
    bench.advanceTo(10);
    bench.submitTogether(job("b", "a"));
    bench.submitTogether(job("c", "b"));
    assertThat(handedOut()).containsExactly("a");

    assertThat(complete("a", 100, restarts)).containsExactly("b");
    assertThat(complete("b", 200, restarts)).containsExactly("c");
    complete("c", 300, restarts);

    assertThat(bench.result().workflows().each())
        .containsExactly(new Result.WorkflowResult("a", 2, 2, 0, 300.0, 300, 1.0));
  }

  @Test
  void aJobAfterOneThatHasEndedRunsOrIsCancelledAtOnce() {
    bench.submit("done", batch());
    bench.broker.cancel(bench.submit("gone", batch()).serial());
    complete("done", 100, false);

    bench.submitTogether(job("x", "done"), job("y", "done", "gone"), job("z", "y"));

    assertThat(handedOut()).containsExactly("x");
    assertThat(bench.last("y").reason())
        .isEqualTo("it is after job 'gone', which ended as cancelled");
    assertThat(bench.last("z").state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void cancellingAJobInTheBacklogCancelsThoseAfterIt() {
    bench = BrokerBench.withWindow(1);
    bench.submit("open", batch());
    long serial = bench.submit("backlogged", batch()).serial();
    bench.submitTogether(job("child", "backlogged"));

    bench.broker.cancel(serial);

    assertThat(bench.last("child").state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aParentThatTheLedgerHasDeletedOrWhoseIdWasReusedCountsAsCompleted() {
    bench.submitTogether(job("a"), job("b"), job("slow"), job("c", "a", "b", "slow"));
    complete("a", 1, false);
    complete("b", 2, false);
    bench.forget("a");
    bench.forget("b");
    bench.submit("b", batch());

    assertThat(complete("slow", 100, true)).containsExactly("c");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void releasedJobsKeepToTheWindowAndTakeTurnsWithTheBacklog(boolean restarts) {
    bench = BrokerBench.withWindow(1);
    bench.submitTogether(job("a"), job("b", "a"), job("c", "a"), job("gone", "a"));
    List.of("p", "q", "r").forEach(id -> bench.submit(id, batch()));

    assertThat(complete("a", 1, restarts)).containsExactly("p");
    bench.broker.cancel(bench.last("gone").stamp().serial());
    String running = "p";
    StringBuilder order = new StringBuilder();
    for (int time = 2; time < 6; time++) {
      List<String> next = complete(running, time, restarts && time == 2);
      assertThat(next).hasSize(1);
      running = next.get(0);
      order.append(running);
    }
    assertThat(order.toString()).isIn("bqcr", "qbrc");
    assertThat(complete(running, 9, false)).isEmpty();
  }

  @Test
  void cancellingTheHeadOfALongChainNeedsNoDeepStack() {
    int length = 20_000;
    bench.broker.submitTogether(
        IntStream.range(0, length)
            .mapToObj(n -> n == 0 ? job("0") : job("" + n, "" + (n - 1)))
            .toList(),
        List.of());

    bench.broker.cancel(1);

    assertThat(bench.result().jobs().cancelled()).isEqualTo(length);
    assertThat(bench.result().workflows().ended()).isEqualTo(1);
    assertThat(bench.result().workflows().makespanSeconds()).isNull();
  }

  /** Returns the jobs that are handed out because of it. */
  private List<String> complete(String id, double at, boolean restartFirst) {
    if (restartFirst) {
      bench.restart();
    }
    bench.advanceTo(at);
    handedOut();
    JobStatus job = bench.last(id);
    bench.broker.receive(
        BrokerBench.NODE,
        new ToBroker.Ended(
            job.stamp().handedOver(),
            JobState.COMPLETED,
            Time.ofSeconds(at),
            job.progress().afterRunning(0, 0, 0),
            null));
    return handedOut();
  }

  private List<String> handedOut() {
    return bench.dispatched().stream().map(Ticket::id).toList();
  }

  private static Job job(String id, String... parents) {
    return batch().options(after(parents)).build(id);
  }

  private static JobOptions after(String... ids) {
    return JobOptions.builder()
        .after(Arrays.stream(ids).collect(Collectors.toMap(id -> id, id -> 0.0)))
        .build();
  }
}
