package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.call;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.SiteLimits;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodePowerTest {
  private final NodeBench bench = new NodeBench(site(4, 2));

  @Test
  void onlyEmptyServersSleep() {
    bench.place(batch(10, 6));
    bench.place(batch(99, 1));
    bench.advanceTo(10);
    bench.keepAwake(0);
    assertThat(bench.node.watts()).isEqualTo(3 * 10 + 100 + 5);
  }

  @Test
  void serversAreWokenAgainWhenThePolicyWantsThemAll() {
    bench.keepAwake(1);
    bench.keepAwake(4);
    assertThat(bench.node.watts()).isEqualTo(100 + 3 * 200);
    bench.advanceTo(30);
    assertThat(bench.node.load().awakeServers()).isEqualTo(4);
    assertThat(bench.node.load().wakingServers()).isZero();
  }

  @Test
  void waitingCallsWakeJustTheServersThatTheyNeed() {
    bench.keepAwake(0);
    Ticket first = bench.place(call(9, 1).patience(60));
    bench.place(call(9, 1).patience(60));
    assertThat(bench.node.load().wakingServers()).isOne();
    bench.place(call(9, 1).patience(60));
    assertThat(bench.node.load().wakingServers()).isEqualTo(2);
    bench.advanceTo(30);
    assertThat(bench.startOf(first)).isEqualTo(30);
  }

  @Test
  void waitingCallsWakeAServerForEachSetOfLines() {
    SiteLimits twoLines = new SiteLimits(SiteLimits.UNLIMITED, SiteLimits.UNLIMITED, 2, 1);
    NodeBench limited = new NodeBench(site(4, 8, 1, QueueDiscipline.FCFS, twoLines));
    limited.keepAwake(0);
    IntStream.range(0, 3).forEach(index -> limited.place(call(9, 0.1).patience(60)));
    assertThat(limited.node.load().wakingServers()).isEqualTo(2);
  }

  @Test
  void noMoreServersAreWokenThanAreAsleep() {
    bench.keepAwake(1);
    IntStream.range(0, 3).forEach(index -> bench.place(batch(9, 6)));
    assertThat(bench.node.load().wakingServers()).isEqualTo(3);
  }

  @Test
  void blockedCallsWakeServersThatStayUpForTwoMinutesAfterTheLast() {
    bench.keepAwake(0);
    bench.place(call(9, 1));
    bench.advanceTo(10);
    bench.place(call(9, 1));
    bench.place(call(9, 1));
    assertThat(bench.sent(ToBroker.Ended.class)).hasSize(3);
    bench.advanceTo(10 + 30 + 119.9);
    assertThat(bench.node.load().awakeServers()).isEqualTo(2);
    bench.advanceTo(10 + 30 + 120);
    assertThat(bench.node.load().awakeServers()).isZero();
  }

  @Test
  void aQueueThatLeavesInADrainNoLongerKeepsServersAwake() {
    bench.keepAwake(1);
    bench.place(batch(9, 8));
    bench.keepAwake(0);
    bench.drain();
    assertThat(bench.node.load().awakeServers()).isZero();
  }

  @Test
  void timeSharedJobsWakeServersForTheirWholeDemand() {
    NodeBench shared = new NodeBench(site(4, 2, 1, QueueDiscipline.TIME_SHARED, SiteLimits.NONE));
    shared.keepAwake(0);
    Ticket first = shared.place(batch(99, 1));
    assertThat(shared.node.load().wakingServers()).isOne();
    shared.advanceTo(30);
    assertThat(shared.startOf(first)).isEqualTo(30);
    assertThat(shared.node.watts()).isEqualTo(3 * 10 + 100 + 5);
    shared.place(batch(99, 4));
    assertThat(shared.node.load().wakingServers()).isEqualTo(2);
    shared.place(call(9, 1));
    assertThat(shared.node.load().used()).isEqualTo(2 * Cores.ONE);
    assertThat(shared.node.watts()).isEqualTo(10 + 2 * 200 + 100 + 2 * 5);
  }
}
