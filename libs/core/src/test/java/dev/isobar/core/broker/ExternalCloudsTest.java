package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.NEEDS_GPU;
import static dev.isobar.core.broker.BrokerBench.NODE;
import static dev.isobar.core.broker.BrokerBench.PINNED;
import static dev.isobar.core.broker.BrokerBench.TASK;
import static dev.isobar.core.broker.BrokerBench.batch;
import static dev.isobar.core.broker.BrokerBench.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench.Sent;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Time;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Jobs last 100 s and overflow 10 s after they arrive. A cloud's place is 2 or more. */
class ExternalCloudsTest {
  private static final Overflow.Cloud CLOUD = cloud("cloud", 1, 0);

  @Test
  void aQueuedJobIsStoppedOnItsNodeAndRunsOnACloudUnderANewAttempt() {
    BrokerBench bench = bench(100, cloud("far", 1, 2));
    FencingToken token = bench.submitAndPlace("job", batch(), JobState.QUEUED);
    bench.advanceTo(10);
    assertThat(bench.last("job").stamp().attempt()).isEqualTo(2);
    assertThat(bench.sent(Message.Stop.class))
        .containsExactly(new Sent(NODE, new Message.Stop(FencingToken.last(token.serial()))));
    bench.advanceTo(999);
    assertThat(bench.last("job").changedAt()).isEqualTo((10 + 2 + 100) * Time.SECOND);
    assertThat(bench.last("job").progress().cost()).isEqualTo(100);
  }

  @Test
  void aJobAtABalancerGetsTimeForEveryRefusalBeforeItOverflows() {
    BrokerBench bench = new BrokerBench(9, false, new Overflow(List.of(CLOUD), 0, 999), 2);
    bench.submit("job", batch());
    bench.advanceTo(99);
    // One second, and four round trips of 4 s.
    assertThat(bench.last("job").progress().startedAt()).isEqualTo(17 * Time.SECOND);
  }

  @Test
  void jobsThatHaveStartedOrAreTiedToTheFederationStay() {
    BrokerBench bench = bench(999, CLOUD);
    bench.submit("pinned", batch().options(PINNED));
    bench.submit("task", batch().options(TASK));
    bench.submit("gpu", batch().options(NEEDS_GPU));
    bench.report(bench.submitAndPlace("running", batch(), JobState.QUEUED), JobState.RUNNING);
    Progress ran = Progress.NONE.afterRunning(0, 1, 0);
    FencingToken moved = bench.submit("moved", batch()).handedOver();
    bench.broker.receive(NODE, new ToBroker.Progressed(moved, JobState.QUEUED, 0, ran));
    bench.advanceTo(50);
    assertThat(bench.state.openJobs()).extracting(JobStatus::holder).doesNotContain(Holder.CLOUD);
  }

  @Test
  void aBlockedCallTakesTheFirstOfTheCheapestCloudsInReach() {
    BrokerBench bench =
        bench(999, cloud("far", 1, 1.1), cloud("dear", 3, 0), cloud("a", 2, 1), cloud("b", 2, 0));
    bench.end(bench.submit("call", call()), JobState.BLOCKED);
    assertThat(bench.federation.placeName(bench.last("call").site())).isEqualTo("a");
    assertThat(bench.sent(Message.Stop.class)).isEmpty();
  }

  @Test
  void aCallThatOverflowsWhileItWaitsForASiteIsNotHandedOutLater() {
    BrokerBench bench = bench(999, CLOUD);
    bench.broker.drain(0, true);
    bench.broker.drain(1, true);
    bench.submit("call", call());
    bench.advanceTo(1);
    bench.broker.drain(0, false);
    assertThat(bench.last("call").holder()).isEqualTo(Holder.CLOUD);
    assertThat(bench.dispatched()).isEmpty();
  }

  @Test
  void aCancelledJobPaysForItsTimeAndReturnsTheRestToTheBudget() {
    BrokerBench bench = bench(999, CLOUD);
    FencingToken token = bench.submit("job", batch());
    bench.advanceTo(40);
    assertThat(bench.state.header().spent()).isEqualTo(100);
    assertThat(bench.broker.cancel(token.serial()).progress().cost()).isEqualTo(30);
    assertThat(bench.state.header().spent()).isEqualTo(30);
  }

  @Test
  void aRestartedBrokerStillOverflowsWaitingJobsAndEndsThoseOnClouds() {
    BrokerBench bench = bench(999, CLOUD);
    bench.submit("on a cloud", batch());
    bench.advanceTo(10);
    bench.submit("held", batch().arrival(10));
    bench.submitAndPlace("queued", batch().arrival(10), JobState.QUEUED);
    bench.restart();
    bench.advanceTo(120);
    assertThat(bench.result().external().jobs()).isEqualTo(3);
  }

  @Test
  void aCallThatStillHasPatienceDoesNotOverflow() {
    BrokerBench bench = bench(999, CLOUD);
    bench.submitAndPlace("call", call().patience(60), JobState.QUEUED);
    bench.advanceTo(50);
    assertThat(bench.last("call").holder()).isEqualTo(Holder.NODE);
  }

  private static Overflow.Cloud cloud(String name, double price, double delay) {
    return new Overflow.Cloud(name, 1, price, 1, Time.ofSeconds(delay));
  }

  private static BrokerBench bench(double budget, Overflow.Cloud... clouds) {
    return new BrokerBench(9, false, new Overflow(List.of(clouds), 10 * Time.SECOND, budget), 0);
  }
}
