package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.BALANCER;
import static dev.isobar.core.broker.BrokerBench.NODE;
import static dev.isobar.core.broker.BrokerBench.PINNED;
import static dev.isobar.core.broker.BrokerBench.RECOVERY;
import static dev.isobar.core.broker.BrokerBench.batch;
import static dev.isobar.core.broker.BrokerBench.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench.Sent;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobTrackerTest {
  private final BrokerBench bench = BrokerBench.withWindow(9);

  @Test
  void aJobThatARestartedNodeDoesNotHoldNoLongerCountsAsRunning() {
    for (boolean brokerRestarts : List.of(false, true)) {
      BrokerBench run = BrokerBench.withWindow(9);
      FencingToken lost = run.submitAndPlace("lost", call(), JobState.RUNNING);
      FencingToken resent = run.submitAndPlace("resent", batch(), JobState.RUNNING);
      run.heartbeat(NODE, lost, resent);
      if (brokerRestarts) {
        run.restart();
      }
      assertThat(OpenJobs.count(run.state, 0)).isEqualTo(new OpenJobs(2, 1, 0, 0, List.of()));

      Reading restarted = new Reading(2, 0, Usage.NONE, 0, null);
      run.broker.receive(NODE, new ToBroker.Heartbeat(restarted, List.of(resent)));

      assertThat(OpenJobs.count(run.state, 0)).isEqualTo(new OpenJobs(1, 0, 0, 1, List.of()));
    }
  }

  @Test
  void aLateMessageNeverReopensAnEndedJob() {
    FencingToken token = bench.submit("job", batch());
    bench.broker.cancel(token.serial());
    bench.sent();
    bench.report(token, JobState.RUNNING);
    bench.end(token, JobState.COMPLETED);
    assertThat(bench.history("job"))
        .extracting(JobStatus::state)
        .containsExactly(JobState.ACCEPTED, JobState.CANCELLED);
    assertThat(bench.sent()).containsExactly(new Sent(NODE, new Message.Stop(token)));
    assertThat(bench.broker.cancel(token.serial())).isNull();
  }

  @Test
  void aReportOfAnOlderMoveIsIgnored() {
    FencingToken token = bench.submit("job", batch());
    bench.report(token.handedOver(), JobState.QUEUED);
    bench.end(token, JobState.COMPLETED);
    assertThat(bench.last("job").state()).isEqualTo(JobState.QUEUED);
  }

  @Test
  void repeatedReportsChangeNothing() {
    FencingToken token = bench.submitAndPlace("job", batch(), JobState.QUEUED);
    Stream.of(JobState.RUNNING, JobState.QUEUED, JobState.RUNNING)
        .forEach(state -> bench.report(token, state));
    assertThat(bench.history("job"))
        .extracting(JobStatus::state)
        .containsExactly(JobState.ACCEPTED, JobState.QUEUED, JobState.RUNNING);
  }

  @Test
  void aNodeThatReportsAJobWhichTheBrokerHoldsIsToldToStop() {
    bench.broker.drain(0, true);
    FencingToken token = bench.submitAndPlace("job", batch().options(PINNED), JobState.RUNNING);
    assertThat(bench.last("job").holder()).isEqualTo(Holder.BROKER);
    assertThat(bench.sent(Message.Stop.class))
        .containsExactly(new Sent(NODE, new Message.Stop(token)));
  }

  @Test
  void cancellingStopsTheHolderAndChargesTheTimeRun() {
    FencingToken held = bench.submit("held", batch().origin(1));
    bench.advanceTo(1);
    FencingToken running = bench.submitAndPlace("running", batch(), JobState.RUNNING);
    bench.advanceTo(4);
    bench.broker.cancel(held.serial());
    assertThat(bench.broker.cancel(running.serial()).progress().cost()).isEqualTo(3 * 2);
    assertThat(bench.sent(Message.Stop.class))
        .containsExactly(
            new Sent(Address.balancer(1), new Message.Stop(FencingToken.last(held.serial()))),
            new Sent(NODE, new Message.Stop(FencingToken.last(running.serial()))));
  }

  @Test
  void aRemarkIsJournalledOnceAndCostsNoRunningTime() {
    FencingToken token = bench.submitAndPlace("job", batch(), JobState.RUNNING);
    bench.advanceTo(3);
    bench.broker.receive(NODE, new ToBroker.Remark(token, "stuck"));
    bench.broker.receive(NODE, new ToBroker.Remark(token, "stuck"));
    bench.broker.receive(NODE, new ToBroker.Remark(token.nextAttempt(), "of another attempt"));
    assertThat(bench.history("job"))
        .extracting(JobStatus::reason)
        .containsExactly(null, null, "stuck");
    bench.advanceTo(5);
    assertThat(bench.broker.cancel(token.serial()).progress().cost()).isEqualTo(5 * 2);
  }

  @Test
  void aRefusedJobIsHandedOutAgainAtOnceAndMayNotBeRefusedAgain() {
    bench.submit("job", batch());
    giveBack(bench.dispatched().get(0).refused(1));
    assertThat(bench.dispatched()).extracting(Ticket::insisted).containsExactly(true);
  }

  @Test
  void aJobThatNoSiteTakesIsHandedOutAgainAfterAQuarterOfASecond() {
    bench.submit("job", batch());
    Ticket ticket = bench.dispatched().get(0).handedOver(Progress.NONE);
    giveBack(ticket);
    giveBack(ticket);
    bench.advanceTo(0.249);
    assertThat(bench.last("job").holder()).isEqualTo(Holder.BROKER);
    bench.advanceTo(0.25);
    assertThat(bench.dispatched()).extracting(Ticket::insisted).containsExactly(false);
  }

  @Test
  void aCallThatNoSiteTakesIsBlockedAfterASecond() {
    bench.submit("call", call());
    for (int quarter = 1; quarter <= 5; quarter++) {
      Ticket ticket = bench.dispatched().get(0);
      giveBack(ticket.handedOver(ticket.progress()));
      bench.advanceTo(quarter / 4.0);
    }
    assertThat(bench.last("call").state()).isEqualTo(JobState.BLOCKED);
    assertThat(bench.last("call").changedAt()).isEqualTo(Time.SECOND);
    assertThat(bench.last("call").progress().foundNoRoom()).isTrue();
  }

  @Test
  void anUnclaimedJobIsStoppedAndStartsAgainUntilItsAttemptsAreUsedUp() {
    bench.tickUnclaimed(3);
    FencingToken token = bench.submitAndPlace("job", batch(), JobState.RUNNING);
    bench.tickUnclaimed(RECOVERY.lostAfter());
    assertThat(bench.sent(Message.Stop.class)).isEmpty();
    bench.tickUnclaimed(1);
    assertThat(bench.sent(Message.Stop.class))
        .containsExactly(new Sent(NODE, new Message.Stop(token.endOfAttempt())));
    bench.tickUnclaimed(RECOVERY.lostAfter());
    assertThat(bench.last("job").stamp().attempt()).isEqualTo(2);
    assertThat(bench.last("job").holder()).isEqualTo(Holder.BALANCER);
    bench.tickUnclaimed(1);
    assertThat(bench.last("job").state()).isEqualTo(JobState.FAILED);
  }

  @Test
  void aHeartbeatKeepsAJobFromBeingRecovered() {
    FencingToken token = bench.submitAndPlace("job", batch(), JobState.RUNNING);
    bench.tickUnclaimed(RECOVERY.lostAfter());
    bench.heartbeat(NODE, token);
    bench.tickUnclaimed(RECOVERY.lostAfter());
    assertThat(bench.last("job").stamp()).isEqualTo(token);
  }

  @Test
  void aCallLostOnItsWayStartsAgainOnlyWithinItsPatience() {
    bench.advanceTo(20);
    bench.submit("patient", call().arrival(20).patience(7));
    bench.submit("hasty", call().arrival(20).patience(6));
    bench.advanceTo(27);
    bench.tickUnclaimed(RECOVERY.lostAfter() + 1);
    assertThat(bench.last("patient").holder()).isEqualTo(Holder.BALANCER);
    assertThat(bench.last("patient").stamp().attempt()).isEqualTo(2);
    assertThat(bench.last("hasty").state()).isEqualTo(JobState.DROPPED);
  }

  @Test
  void aJobsStartIsTheFirstTimeThatANodeRanIt() {
    bench.advanceTo(3);
    FencingToken token = bench.submitAndPlace("job", batch(), JobState.RUNNING);
    Progress moved = bench.last("job").progress();
    bench.broker.receive(
        NODE,
        new ToBroker.Progressed(token.handedOver(), JobState.RUNNING, 9 * Time.SECOND, moved));
    assertThat(bench.last("job").progress().startedAt()).isEqualTo(3 * Time.SECOND);
  }

  private void giveBack(Ticket ticket) {
    bench.broker.receive(BALANCER, new ToBroker.Returned(ticket, false));
  }
}
