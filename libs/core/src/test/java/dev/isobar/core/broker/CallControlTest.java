package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.BALANCER;
import static dev.isobar.core.broker.BrokerBench.NODE;
import static dev.isobar.core.broker.BrokerBench.batch;
import static dev.isobar.core.broker.BrokerBench.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench.Sent;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each call holds one core. A site charges 2 for a second of it, and the cloud 1. */
class CallControlTest {
  private BrokerBench bench = BrokerBench.withWindow(9);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallThatIsHungUpCompletesWithItsRealLengthInEveryFigure(boolean openEnded) {
    FencingToken token = bench.submit("call", openEnded ? leased(100) : call()).handedOver();
    bench.advanceTo(3);
    bench.report(token, JobState.RUNNING);
    bench.advanceTo(10);
    bench.broker.hangUp(token.serial(), 0);

    assertThat(bench.sent(ToNode.HangUp.class))
        .containsExactly(new Sent(NODE, new ToNode.HangUp(token.serial())));
    assertThat(bench.last("call").state()).isEqualTo(JobState.COMPLETED);
    assertThat(bench.last("call").length()).isEqualTo(7 * Time.SECOND);
    assertThat(bench.last("call").progress().cost()).isEqualTo(7 * 2);
    Result result = bench.result();
    assertThat(result.work().done()).isEqualTo(new Result.Amount(1, 7));
    assertThat(result.work().submitted()).isEqualTo(new Result.Amount(1, 7));
    assertThat(result.calls().expired()).isZero();

    bench.broker.hangUp(token.serial(), 0);
    bench.end(token, JobState.COMPLETED);
    bench.advanceTo(999);
    assertThat(bench.result()).isEqualTo(result);
  }

  @Test
  void aCallThatIsHungUpBeforeItStartsHasNoLengthAndIsStoppedWhereverItTurnsUp() {
    FencingToken token = bench.submit("call", leased(100));
    bench.broker.hangUp(token.serial(), 0);
    bench.report(token.handedOver(), JobState.RUNNING);

    assertThat(bench.sent(Message.Stop.class)).extracting(Sent::to).containsExactly(BALANCER, NODE);
    assertThat(bench.last("call").state()).isEqualTo(JobState.COMPLETED);
    assertThat(bench.last("call").length()).isEqualTo(Time.UNSET);
    assertThat(bench.result().calls().started()).isZero();
    assertThat(bench.result().work().done()).isEqualTo(new Result.Amount(1, 0));
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 1000})
  void aLateHangUpEndsTheCallWhenItSaysButNotBeforeItsStart(int ago) {
    long serial = bench.submitAndPlace("call", leased(100), JobState.RUNNING).serial();
    bench.advanceTo(20);
    bench.broker.renew(serial);
    bench.broker.hangUp(serial, ago * Time.SECOND);

    long length = Math.max(0, 20 - ago);
    assertThat(bench.last("call").length()).isEqualTo(length * Time.SECOND);
    assertThat(bench.last("call").progress().cost()).isEqualTo(length * 2.0);
  }

  @Test
  void aCallThatIsNeverHungUpExpiresOneLeaseAfterItsLastRenewal() {
    long serial = bench.submitAndPlace("call", leased(100), JobState.RUNNING).serial();
    bench.advanceTo(60);
    bench.broker.renew(serial);
    assertThat(bench.last("call").leaseEnd()).isEqualTo(160 * Time.SECOND);
    assertThat(bench.result().work().left()).isEqualTo(new Result.Amount(1, 0));
    bench.advanceTo(999);

    assertThat(bench.last("call").length()).isEqualTo(160 * Time.SECOND);
    assertThat(bench.last("call").progress().cost()).isEqualTo(160 * 2);
    assertThat(bench.result().calls().expired()).isOne();
    assertThat(bench.result().jobs().completed()).isOne();
  }

  @Test
  void aRestartKeepsRenewalsAndRenewsALeaseThatIsAboutOver() {
    long serial = bench.submitAndPlace("long", leased(100), JobState.RUNNING).serial();
    bench.submitAndPlace("short", leased(50), JobState.RUNNING);
    bench.advanceTo(10);
    bench.broker.renew(serial);
    bench.advanceTo(45);
    bench.restart();
    bench.advanceTo(999);

    assertThat(bench.last("long").length()).isEqualTo((10 + 100) * Time.SECOND);
    assertThat(bench.last("short").length()).isEqualTo((45 + 50) * Time.SECOND);
    bench.restart();
    assertThat(bench.result().calls().expired()).isEqualTo(2);
  }

  @Test
  void aCloudReservesEachLeaseFromTheBudgetAndGivesBackWhatWasNotUsed() {
    Overflow.Cloud cloud = new Overflow.Cloud("cloud", 1, 1, 1, 0);
    bench = new BrokerBench(9, false, new Overflow(List.of(cloud), 0, 130), 0);
    FencingToken token = bench.submit("call", leased(100)).handedOver();
    bench.end(token, JobState.BLOCKED);
    bench.advanceTo(20);
    assertThat(bench.broker.renew(token.serial())).isTrue();
    bench.advanceTo(40);
    assertThat(bench.broker.renew(token.serial())).isFalse();
    assertThat(bench.state.header().spent()).isEqualTo(120);
    bench.advanceTo(110);
    bench.broker.hangUp(token.serial(), 0);

    assertThat(bench.state.header().spent()).isEqualTo(110);
    assertThat(bench.result().external().cost()).isEqualTo(110);
    assertThat(bench.result().external().energyJoules()).isEqualTo(110);
  }

  @Test
  void aCallThatIsLostCountsOnlyTheTimeThatItRan() {
    bench.end(bench.submit("blocked", leased(100)).handedOver(), JobState.BLOCKED);
    long serial = bench.submitAndPlace("cancelled", leased(100), JobState.RUNNING).serial();
    bench.advanceTo(4);
    bench.broker.cancel(serial);

    assertThat(bench.result().work().lost()).isEqualTo(new Result.Amount(2, 4));
  }

  @Test
  void aBatchJobIsNeitherHungUpNorRenewed() {
    long serial = bench.submitAndPlace("job", batch(), JobState.RUNNING).serial();
    JobStatus before = bench.last("job");
    bench.advanceTo(5);
    bench.broker.renew(serial);
    bench.broker.hangUp(serial, 0);

    assertThat(bench.last("job")).isEqualTo(before);
  }

  private static Job.Builder leased(long seconds) {
    JobOptions options = JobOptions.builder().lease(seconds * Time.SECOND).build();
    return Job.builder().kind(JobKind.VOIP).cores(1).origin(0).options(options);
  }
}
