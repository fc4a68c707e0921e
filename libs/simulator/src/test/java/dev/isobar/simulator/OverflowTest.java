package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.seconds;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Span;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Fault;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverflowTest {
  private static final Overflow.Cloud CHEAP = new Overflow.Cloud("cheap", 2, 1, 20, 0);
  private static final Overflow.Cloud DEAR = new Overflow.Cloud("dear", 2, 3, 20, 0);

  private static Run full(double budget) {
    Overflow overflow = new Overflow(List.of(DEAR, CHEAP), seconds(10), budget);
    return Run.on(site("a", 1, 1))
        .rules(new Rules(0, 0, seconds(0.15), 5, overflow, Span.WHOLE_RUN))
        .job("hog", batch(0, 9000, 1));
  }

  @Test
  void aJobThatQueuesTooLongRunsOnTheCheapestCloudAndIsCountedApart() {
    Run run = full(1e6).job("job", batch(1, 6000, 1));
    assertThat(run.start("job")).isEqualTo(11);
    assertThat(run.end("job")).isEqualTo(3011);
    // The paper's case: 6,000 units of work at 20 for each joule.
    assertThat(run.result().external()).isEqualTo(new Result.External(1, 300, null, 3000));
    assertThat(run.result().totalEnergyJoules()).isEqualTo(9000 * 105 + 300);
    assertThat(run.result().energyJoules()).isEqualTo(9000 * 105);
  }

  @Test
  void aJobThatThePolicyHoldsBackOverflowsToo() {
    Run run = full(1e6).job("job", batch(1, 6000, 1)).policy(context -> jobs -> {});
    assertThat(run.start("job")).isEqualTo(11);
    assertThat(run.result().external().jobs()).isEqualTo(2);
  }

  @Test
  void aJobOnItsWayToASiteWithRoomDoesNotOverflow() {
    Overflow atOnce = new Overflow(List.of(CHEAP), 0, 1e6);
    Run run =
        Run.on(site("a", 1, 1), site("b", 1, 1))
            .delay(5)
            .rules(new Rules(0, 0, seconds(0.15), 5, atOnce, Span.WHOLE_RUN))
            .policy(context -> jobs -> jobs.forEach(job -> context.place(job, 1)))
            .job("job", batch(0, 100, 1).origin(0));
    assertThat(run.start("job")).isEqualTo(5);
    assertThat(run.result().external().jobs()).isZero();
  }

  @Test
  void workOverflowsWhileNoSiteIsInService() {
    Run run =
        full(1e6)
            .fault(1, 500, new Fault.Drain(0))
            .job("call", call(2, 10, 1))
            .job("job", batch(2, 10, 1));
    assertThat(run.start("call")).isEqualTo(3);
    assertThat(run.start("job")).isEqualTo(12);
    assertThat(run.result().external().jobs()).isEqualTo(2);
  }

  @Test
  void callsOverflowInsteadOfBeingBlockedUntilTheBudgetIsSpent() {
    Run run =
        full(250)
            .job("one", call(1, 100, 1))
            .job("two", call(2, 100, 1))
            .job("three", call(3, 100, 1));
    assertThat(run.end("two")).isEqualTo(102);
    assertThat(run.last("three").state()).isEqualTo(JobState.BLOCKED);
    assertThat(run.result().external().cost()).isEqualTo(200);
  }
}
