package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.PINNED;
import static dev.isobar.core.broker.BrokerBench.batch;
import static dev.isobar.core.broker.BrokerBench.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Misfit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private final BrokerBench bench = BrokerBench.withWindow(1);

  @Test
  void aJobThatNoSiteCouldEverRunIsRejectedWithTheReason() {
    bench.submit("wide", batch().cores(3));
    assertThat(bench.last("wide").state()).isEqualTo(JobState.REJECTED);
    assertThat(bench.last("wide").reason()).contains(Misfit.CORES.reason());
    assertThat(bench.result().jobs().rejected()).isOne();
    assertThat(bench.sent()).isEmpty();
  }

  @Test
  void jobsPastTheWindowWaitInTheBacklogAndCanBeCancelledThere() {
    FencingToken first = bench.submit("first", batch());
    FencingToken second = bench.submit("second", batch());
    bench.submit("third", batch());
    bench.submit("fourth", batch());
    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("first");
    assertThat(bench.broker.cancel(second.serial()).state()).isEqualTo(JobState.CANCELLED);
    assertThat(bench.history("second"))
        .extracting(JobStatus::holder)
        .containsExactly(Holder.BACKLOG, Holder.BROKER);
    bench.end(first, JobState.COMPLETED);
    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("third");
    assertThat(bench.result().jobs().unfinished()).isEqualTo(2);
    assertThat(bench.backlog.size()).isOne();
  }

  @Test
  void jobsThatWaitForADrainedSiteTakeNoRoomFromThoseThatCanRun() {
    bench.broker.drain(0, true);
    bench.submit("pinned", batch().options(PINNED));
    bench.submit("pinned too", batch().options(PINNED));
    FencingToken free = bench.submit("free", batch());
    bench.submit("next", batch());
    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("free");

    bench.end(free, JobState.COMPLETED);

    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("next");
    assertThat(bench.last("pinned too").holder()).isEqualTo(Holder.BACKLOG);
  }

  @Test
  void callsAndOtherHomesDoNotUseTheWindow() {
    FencingToken call = bench.submit("call", call());
    bench.submit("first", batch());
    bench.submit("elsewhere", batch().origin(1));
    bench.submit("another call", call());
    bench.end(call, JobState.COMPLETED);
    bench.submit("second", batch());
    assertThat(bench.dispatched())
        .extracting(Ticket::id)
        .containsExactly("call", "first", "elsewhere", "another call");
  }

  @Test
  void aRestartedBrokerCountsItsOpenJobsAgainstTheWindow() {
    bench.submit("first", batch());
    bench.submit("second", batch());
    bench.restart();
    assertThat(bench.dispatched()).isEmpty();
    assertThat(bench.submit("third", batch()).serial()).isEqualTo(3);
    assertThat(bench.last("third").holder()).isEqualTo(Holder.BACKLOG);
  }

  @Test
  void aRestartedBrokerFillsAWiderWindowFromTheBacklog() {
    Stream.of("first", "second", "third").forEach(id -> bench.submit(id, batch().origin(1)));
    bench.restart(2);
    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("second");
  }

  @Test
  void aCallThatReachesTheBrokerPastItsPatienceIsBlocked() {
    bench.advanceTo(5);
    bench.submit("in time", call().patience(5));
    bench.submit("late", call().patience(4.9));
    assertThat(bench.dispatched()).extracting(Ticket::patience).containsExactly(0L);
    assertThat(bench.last("late").state()).isEqualTo(JobState.BLOCKED);
    assertThat(bench.last("late").progress().foundNoRoom()).isTrue();
  }

  @Test
  void jobsWithNoOriginGetEachSiteInTurn() {
    assertThat(homesOf(3, batch())).containsExactly(0, 1, 0);
  }

  @Test
  void aSiteOutOfServiceIsNobodysHome() {
    bench.broker.drain(0, true);
    assertThat(homesOf(2, batch())).containsExactly(1, 1);
  }

  @Test
  void aCallOrAPinnedJobGetsAHomeThatCanRunIt() {
    assertThat(homesOf(2, call().cores(2))).containsExactly(1, 1);
    assertThat(homesOf(2, batch().cores(2).options(PINNED))).containsExactly(1, 1);
    assertThat(homesOf(2, batch().cores(2))).containsExactly(0, 1);
  }

  @Test
  void withNoSiteInServiceHomesStillTakeTurnsAndStillFit() {
    bench.broker.drain(0, true);
    bench.broker.drain(1, true);
    assertThat(homesOf(2, batch())).containsExactly(0, 1);
    assertThat(homesOf(2, call().cores(2))).containsExactly(1, 1);
  }

  private List<Integer> homesOf(int jobs, Job.Builder job) {
    return Stream.generate(() -> bench.broker.submit(job.origin(Job.NO_ORIGIN).build("job")))
        .limit(jobs)
        .map(record -> record.status().home())
        .toList();
  }
}
