package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.BALANCER;
import static dev.isobar.core.node.NodeBench.OTHER_BALANCER;
import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.call;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Peers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeReportsTest {
  private final NodeBench bench = new NodeBench(site(2, 2));

  @Test
  void theLoadCountsWhatIsLeftOfEachEstimate() {
    bench.place(batch(5, 1));
    bench.place(call(6, 0.5));
    bench.advanceTo(2);
    bench.place(batch(99, 2).estimate(20));
    bench.place(call(99, 0.25));
    bench.place(batch(99, 4).estimate(10));
    bench.advanceTo(7);
    long now = 7 * Time.SECOND;
    double work = (20 - 5) * 2 + 10 * 4;
    assertThat(bench.node.load())
        .isEqualTo(
            new LoadReport(0, now, 2_250_000, 6_250_000, 250_000, 1, work, 2, 1, 2, 0, 2, true));
  }

  @Test
  void reportsComeOnlyAfterAChangeAndAnIntervalApart() {
    control(Peers.ALL, true);
    bench.advanceTo(0.5);
    bench.place(batch(99, 1));
    bench.place(batch(99, 1));
    bench.advanceTo(5);
    control(Peers.ALL, true);
    assertThat(bench.published)
        .extracting(LoadReport::at, LoadReport::runningJobs)
        .containsExactly(tuple(0L, 0), tuple(Time.SECOND, 2));
  }

  @Test
  void aNewAudienceOrARefusalToAcceptIsReported() {
    control(Peers.NONE, true);
    bench.advanceTo(2);
    control(Peers.ALL, true);
    bench.advanceTo(4);
    control(Peers.ALL, false);
    assertThat(bench.published)
        .extracting(LoadReport::accepting)
        .containsExactly(true, true, false);
  }

  @Test
  void placementsAreAcknowledgedToReadersWithAReportAndToOthersWhenTheyAsk() {
    control(Peers.NEIGHBOURS, true);
    Address distant = Address.balancer(2);
    for (Address balancer : List.of(distant, distant, BALANCER, OTHER_BALANCER)) {
      bench.receive(balancer, new ToNode.Place(bench.ticket(batch(10, 1)), false, true));
    }
    bench.advanceTo(1);
    assertThat(bench.receiversOf(ToBalancer.Counted.class))
        .containsExactly(BALANCER, OTHER_BALANCER);
    bench.receive(distant, new ToNode.Refresh());
    assertThat(bench.sent(ToBalancer.Counted.class))
        .endsWith(new ToBalancer.Counted(2 * Cores.ONE, 2 * 10, 0));
    assertThat(bench.receiversOf(ToBalancer.Report.class)).endsWith(distant);
  }

  @Test
  void aRefusedPlacementIsAcknowledgedToo() {
    control(Peers.ALL, false);
    bench.receive(OTHER_BALANCER, new ToNode.Place(bench.ticket(batch(10, 1)), false, true));
    bench.advanceTo(1);
    assertThat(bench.receiversOf(ToBalancer.Refused.class)).containsExactly(OTHER_BALANCER);
    assertThat(bench.receiversOf(ToBalancer.Counted.class)).containsExactly(OTHER_BALANCER);
  }

  @Test
  void aStartingNodeMakesItselfKnownToItsBalancer() {
    assertThat(bench.receiversOf(Message.Ping.class)).containsExactly(BALANCER);
  }

  @Test
  void itsOwnBalancerIsToldOfEveryStayingJobAgainWhenTheLinkComesUp() {
    Ticket staying = bench.place(batch(99, 1));
    bench.move(bench.place(batch(99, 1)));
    bench.receive(BALANCER, new ToNode.Controls(Peers.NONE, false, true, true, 2, Map.of()));
    bench.receive(OTHER_BALANCER, new Message.LinkChanged(true));
    bench.receive(BALANCER, new Message.LinkChanged(false));
    assertThat(bench.sent(ToBalancer.JobsReset.class)).hasSize(1);
    bench.receive(BALANCER, new Message.LinkChanged(true));
    ToBalancer.JobHere here = new ToBalancer.JobHere(staying, true, 0);
    assertThat(bench.sent(ToBalancer.JobHere.class)).containsExactly(here, here);
  }

  private void control(Peers audience, boolean accepting) {
    bench.receive(BALANCER, new ToNode.Controls(audience, true, false, accepting, 2, Map.of()));
  }
}
