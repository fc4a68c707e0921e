package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.OTHER_NODE;
import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodeMigrationTest {
  private final NodeBench bench = new NodeBench(site(1, 2));

  @Test
  void aMovedJobFreesItsCoresAtOnceAndLeavesWithItsWorkAfterThePause() {
    Ticket moved = bench.place(batch(10, 2));
    Ticket next = bench.place(batch(10, 2));
    bench.advanceTo(4);
    bench.move(moved);
    assertThat(bench.startOf(next)).isEqualTo(4);
    bench.advanceTo(6.9);
    assertThat(bench.node.holds()).contains(moved.stamp());
    bench.advanceTo(7);
    assertThat(bench.node.holds()).containsExactly(next.stamp());
    assertThat(bench.sent(ToNode.Migrate.class))
        .extracting(migrate -> migrate.ticket().progress().done())
        .containsExactly(4 * Time.SECOND);
  }

  @Test
  void aJobThatIsStoppedDuringThePauseNeverLeaves() {
    Ticket moved = bench.place(batch(10, 2));
    bench.move(moved);
    bench.stop(moved);
    bench.advanceTo(99);
    assertThat(bench.sent(ToNode.Migrate.class)).isEmpty();
    assertThat(bench.node.load().demand()).isZero();
  }

  @Test
  void aJobThatComesBackGoesFirstOnlyIfItHasRun() {
    bench.place(batch(10, 2));
    Ticket queued = bench.place(batch(10, 2));
    Ticket fresh = bench.ticket(batch(10, 2));
    Ticket begun = bench.ticket(batch(10, 2)).with(Progress.NONE.afterRunning(0, 0, 0));
    bench.receive(OTHER_NODE, new ToNode.MigrationRefused(fresh));
    bench.receive(OTHER_NODE, new ToNode.MigrationRefused(begun));
    bench.advanceTo(99);
    assertThat(List.of(begun, queued, fresh))
        .extracting(bench::startOf)
        .containsExactly(10.0, 20.0, 30.0);
  }

  @Test
  void aDrainingNodeReturnsItsQueueInOrderAndAJobThatComesBack() {
    Ticket running = bench.place(batch(10, 2));
    List<Ticket> returned = new ArrayList<>();
    IntStream.range(0, 9).forEach(index -> returned.add(bench.place(batch(10, 2))));
    bench.drain();
    returned.add(bench.ticket(batch(10, 2)));
    bench.receive(OTHER_NODE, new ToNode.MigrationRefused(returned.get(9)));
    assertThat(bench.sent(ToBroker.Returned.class))
        .extracting(report -> report.ticket().stamp())
        .isEqualTo(returned.stream().map(ticket -> ticket.stamp().handedOver()).toList());
    assertThat(bench.node.holds()).containsExactly(running.stamp());
  }
}
