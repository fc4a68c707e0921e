package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Tariff;
import org.junit.jupiter.api.Test;

class QueueTest {
  private static Run easy(int cores) {
    return Run.on(site("a", 1, cores, 1, QueueDiscipline.EASY));
  }

  private static JobOptions memory(double megabytes) {
    return JobOptions.builder().memory(megabytes).build();
  }

  @Test
  void fcfsLetsNoJobPassAnEarlierOne() {
    Run run =
        Run.on(site("a", 2, 2))
            .job("first", batch(0, 10, 3))
            .job("wide", batch(1, 10, 4))
            .job("narrow", batch(2, 1, 1));
    assertThat(run.start("wide")).isEqualTo(10);
    assertThat(run.start("narrow")).isEqualTo(20);
  }

  @Test
  void easyBackfillsOnlyWhatCannotDelayTheHead() {
    Run run =
        easy(4)
            .job("first", batch(0, 10, 3))
            .job("wide", batch(1, 10, 4))
            .job("long", batch(2, 1, 1).estimate(9))
            .job("short", batch(3, 7, 1));
    assertThat(run.start("short")).isEqualTo(3);
    assertThat(run.start("wide")).isEqualTo(10);
    assertThat(run.start("long")).isEqualTo(20);
  }

  @Test
  void easyBackfillsALongJobOnCoresThatTheHeadLeavesOver() {
    Run run =
        easy(5)
            .job("first", batch(0, 10, 3))
            .job("head", batch(1, 10, 4))
            .job("spare", batch(2, 100, 1))
            .job("oneTooMany", batch(3, 100, 1));
    assertThat(run.start("spare")).isEqualTo(2);
    assertThat(run.start("head")).isEqualTo(10);
    assertThat(run.start("oneTooMany")).isEqualTo(20);
  }

  @Test
  void timeSharedJobsShareWhatCallsLeaveInProportionToCores() {
    Run run =
        Run.on(site("a", 1, 4, 1, QueueDiscipline.TIME_SHARED))
            .job("call", call(0, 100, 2))
            .job("small", batch(0, 10, 1))
            .job("big", batch(0, 20, 3));
    // Four cores of demand on two: half speed. Then three on two, for the last 10 s of work.
    assertThat(run.end("small")).isEqualTo(20);
    assertThat(run.end("big")).isEqualTo(20 + 15);
  }

  @Test
  void speedShortensABatchJobAndShrinksACall() {
    Run run =
        Run.on(site("a", 1, 2, 2, QueueDiscipline.FCFS))
            .job("job", batch(0, 10, 1))
            .job("one", call(0, 10, 1))
            .job("two", call(0, 10, 1))
            .job("three", call(0, 10, 1));
    assertThat(run.end("job")).isEqualTo(5);
    assertThat(run.end("two")).isEqualTo(10);
    assertThat(run.last("three").state()).isEqualTo(JobState.BLOCKED);
  }

  @Test
  void aCallGoesAheadOfQueuedBatchJobsButPreemptsNone() {
    Run run =
        Run.on(site("a", 1, 2))
            .job("one", batch(0, 10, 1))
            .job("two", batch(0, 20, 1))
            .job("queued", batch(1, 50, 1))
            .job("call", call(2, 5, 2).patience(60));
    assertThat(run.start("call")).isEqualTo(20);
    assertThat(run.start("queued")).isEqualTo(25);
  }

  @Test
  void aCallIsBlockedOnlyAfterItsPatience() {
    Run run =
        Run.on(site("a", 1, 1))
            .job("busy", call(0, 10, 1))
            .job("hasty", call(1, 1, 1).patience(3))
            .job("justInTime", call(5, 1, 1).patience(5));
    assertThat(run.last("hasty").state()).isEqualTo(JobState.BLOCKED);
    assertThat(run.end("hasty")).isEqualTo(4);
    assertThat(run.start("justInTime")).isEqualTo(10);
    assertThat(run.result().calls().queuedShare()).isEqualTo(2.0 / 3);
    assertThat(run.result().calls().blockedShare()).isEqualTo(1.0 / 3);
  }

  @Test
  void aCompletionComesBeforeAnArrivalOfTheSameInstant() {
    Run run = Run.on(site("a", 1, 1)).job("first", call(0, 10, 1)).job("second", call(10, 1, 1));
    assertThat(run.last("second").state()).isEqualTo(JobState.COMPLETED);
  }

  @Test
  void callsKeepToTheLimitsOfAServer() {
    Run byCount = Run.on(site(2, 8, Tariff.FREE, new SiteLimits(1, 1, 2, 1)));
    Run byShare = Run.on(site(2, 2, Tariff.FREE, new SiteLimits(1, 1, 99, 0.75)));
    for (int i = 0; i < 8; i++) {
      byCount.job("call" + i, call(0, 1, 0.5));
      byShare.job("call" + i, call(0, 1, 0.5));
    }
    assertThat(byCount.result().jobs().completed()).isEqualTo(2 * 2);
    assertThat(byShare.result().jobs().completed()).isEqualTo(2 * 3);
  }

  @Test
  void aJobWaitsForMemory() {
    Run run =
        Run.on(site(1, 8, Tariff.FREE, new SiteLimits(1000, 1, 9, 1)))
            .job("first", batch(0, 10, 1).options(memory(600)))
            .job("second", batch(0, 10, 1).options(memory(600)));
    assertThat(run.start("second")).isEqualTo(10);
  }

  @Test
  void aJobThatFitsNowhereIsRejectedAndBlocksNothing() {
    Run run =
        Run.on(site("a", 1, 2), site("b", 1, 4))
            .job("huge", batch(0, 1, 5))
            .job("big", batch(0, 1, 3))
            .job("none", batch(0, 0, 1));
    assertThat(run.last("huge").state()).isEqualTo(JobState.REJECTED);
    assertThat(run.last("huge").reason()).contains("more cores");
    assertThat(run.last("big").site()).isEqualTo(1);
    assertThat(run.last("none").state()).isEqualTo(JobState.COMPLETED);
  }

  @Test
  void aRunWithNoJobsOrOnlyRejectedOnesEnds() {
    assertThat(Run.on(site("a", 1, 1)).result().jobs().submitted()).isZero();
    assertThat(Run.on(site("a", 1, 1)).job("huge", batch(3, 1, 2)).result().jobs().rejected())
        .isOne();
  }

  @Test
  void meanLatencyIsThePapersCase() {
    Run run =
        Run.on(site("a", 1, 1))
            .job("a", batch(0, 3, 1))
            .job("b", batch(1, 3, 1))
            .job("c", batch(2, 3, 1));
    assertThat(run.result().waitSeconds().mean()).isEqualTo(2);
  }
}
