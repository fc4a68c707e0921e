package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.BALANCER;
import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.call;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Time;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NodeAdmissionTest {
  private final NodeBench bench = new NodeBench(site(1, 2));

  @Test
  void aJobThatMustStartAtOnceIsRefusedWithoutRoomAndLeavesNoTrace() {
    Ticket first = bench.ticket(batch(10, 2));
    Ticket second = bench.ticket(batch(10, 1));
    bench.receive(BALANCER, new ToNode.Place(first, true, false));
    bench.receive(BALANCER, new ToNode.Place(second, true, false));
    assertThat(bench.sent(ToBalancer.Refused.class))
        .containsExactly(new ToBalancer.Refused(second.refused(0)));
    assertThat(bench.node.holds()).containsExactly(first.stamp());
    assertThat(bench.node.load().queuedJobs()).isZero();
    bench.advanceTo(20);
    assertThat(bench.node.reading().usage().lifetime().coreSeconds()).isEqualTo(10 * 2);
  }

  @Test
  void aStoppedJobFreesItsCoresAtOnceAndItsWatcherIsTold() {
    Ticket stopped = bench.place(batch(10, 2));
    Ticket next = bench.place(batch(10, 2));
    bench.advanceTo(4);
    bench.stop(stopped);
    assertThat(bench.startOf(next)).isEqualTo(4);
    assertThat(bench.node.holds()).containsExactly(next.stamp());
    assertThat(bench.sent(ToBalancer.PlacedJobEnded.class))
        .containsExactly(new ToBalancer.PlacedJobEnded(stopped, JobState.CANCELLED));
    bench.advanceTo(99);
    assertThat(bench.sent(ToBroker.Ended.class)).containsExactly(bench.endOf(next));
    assertThat(bench.node.holds()).isEmpty();
  }

  @Test
  void onlyTheNewestTicketOfAJobRuns() {
    Ticket old = bench.place(batch(10, 1));
    Ticket newer = bench.place(old.handedOver(Progress.NONE));
    bench.place(old);
    bench.place(newer);
    bench.stop(old);
    assertThat(bench.node.holds()).containsExactly(newer.stamp());
    assertThat(bench.node.load().used()).isEqualTo(Cores.ONE);
  }

  @Test
  void anEndReportHasTheWaitTheWorkAndTheCost() {
    NodeBench fast = new NodeBench(site(1, 1, 2, QueueDiscipline.FCFS, SiteLimits.NONE));
    fast.place(batch(10, 1));
    fast.advanceTo(1);
    Ticket job = fast.place(batch(6, 1));
    fast.advanceTo(6);
    Ticket call = fast.place(call(4, 1).patience(9));
    fast.advanceTo(99);
    assertThat(fast.endOf(job).progress()).isEqualTo(progress(4, 5, 6, 3 * 2));
    assertThat(fast.endOf(call).progress()).isEqualTo(progress(2, 8, 4, 4 * 2));
  }

  @Test
  void everyWaitingCallThatFitsStartsWhenCoresAreFreed() {
    bench.place(batch(5, 2));
    List<Ticket> calls =
        List.of(bench.place(call(9, 1).patience(9)), bench.place(call(9, 1).patience(9)));
    bench.advanceTo(5);
    assertThat(calls).extracting(bench::startOf).containsExactly(5.0, 5.0);
  }

  @Test
  void aBatchJobStartsAsSoonAsTheCallThatItYieldsToIsBlocked() {
    bench.place(batch(99, 1));
    bench.place(call(9, 2).patience(4));
    Ticket job = bench.place(batch(9, 1));
    bench.advanceTo(9);
    assertThat(bench.startOf(job)).isEqualTo(4);
  }

  @Test
  void aBatchJobDoesNotYieldToACallThatOnlyLacksALine() {
    SiteLimits oneLine = new SiteLimits(SiteLimits.UNLIMITED, SiteLimits.UNLIMITED, 1, 1);
    NodeBench limited = new NodeBench(site(2, 2, 1, QueueDiscipline.FCFS, oneLine));
    limited.place(call(5, 1));
    limited.place(call(99, 1));
    Ticket waiting = limited.place(call(9, 1).patience(9));
    Ticket job = limited.place(batch(9, 1));
    limited.advanceTo(9);
    assertThat(limited.startOf(job)).isZero();
    assertThat(limited.startOf(waiting)).isEqualTo(5);
  }

  @Test
  void memoryAndBandwidthCanBeUsedUpExactlyAndAreGivenBack() {
    SiteLimits limits = new SiteLimits(100, 10, Integer.MAX_VALUE, 1);
    for (JobOptions half :
        List.of(
            JobOptions.builder().memory(50).build(), JobOptions.builder().bandwidth(5).build())) {
      NodeBench limited = new NodeBench(site(1, 9, 1, QueueDiscipline.FCFS, limits));
      List<Ticket> jobs =
          Stream.generate(() -> limited.place(batch(10, 1).options(half))).limit(5).toList();
      limited.advanceTo(99);
      assertThat(jobs).extracting(limited::startOf).containsExactly(0.0, 0.0, 10.0, 10.0, 20.0);
    }
  }

  private static Progress progress(long waited, long started, long done, double cost) {
    return Progress.NONE
        .afterQueueing(waited * Time.SECOND)
        .afterRunning(started * Time.SECOND, done * Time.SECOND, cost);
  }
}
