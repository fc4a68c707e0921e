package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.call;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import java.util.List;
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

  @Test
  void aServerWithNoWakeTimeStartsWorkInTheSameInstant() {
    PowerModel.Level none = PowerModel.Level.NONE;
    PowerModel instant = new PowerModel(none, none, none, none, 5, 0, 0, List.of());
    NodeBench quick = new NodeBench(Site.of("a", 2, 1, 1, QueueDiscipline.FCFS, instant));
    quick.keepAwake(0);
    assertThat(quick.startOf(quick.place(batch(9, 2)))).isZero();
  }

  @Test
  void energyIsMeasuredOnlyWithinASpanThatIsOpenAtEitherEnd() {
    for (Span span : List.of(new Span(0, 4 * Time.SECOND), new Span(6 * Time.SECOND, Time.NEVER))) {
      NodeBench measured = new NodeBench(site(1, 1), null, span);
      measured.advanceTo(10);
      assertThat(measured.node.reading().usage().measured().joules()).isEqualTo(4 * 100);
    }
  }

  @Test
  void carbonAndElectricityAreEachMeteredWithoutTheOther() {
    HourlySeries ten = HourlySeries.constant(10);
    assertThat(kilowattHour(new Tariff(0, HourlySeries.ZERO, ten)).carbonGrams()).isEqualTo(10);
    assertThat(kilowattHour(new Tariff(0, ten, HourlySeries.ZERO)).electricityCost()).isEqualTo(10);
  }

  /** What an idle server of 100 W uses in ten hours. */
  private static Consumption kilowattHour(Tariff tariff) {
    PowerModel power = site(1, 1).power();
    NodeBench idle =
        new NodeBench(
            new Site(
                "a",
                1,
                1,
                1,
                1,
                0,
                QueueDiscipline.FCFS,
                false,
                power,
                tariff,
                SiteLimits.NONE,
                List.of()));
    idle.advanceTo(10 * 3600);
    return idle.node.reading().usage().lifetime();
  }
}
