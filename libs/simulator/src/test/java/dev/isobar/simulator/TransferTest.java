package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.seconds;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Links carry 800 Mbit/s, which is 100 MB a second. */
class TransferTest {
  private static Run twoSites(int cores) {
    return Run.on(site("a", 1, cores), site("b", 1, cores)).bandwidth(800);
  }

  /** Each job goes to the site that is not its home, if that is in service. */
  private static Run away(int cores) {
    return twoSites(cores)
        .policy(context -> jobs -> jobs.forEach(job -> context.place(job, 1 - job.home())));
  }

  private static Job.Builder reading(double megabytes, double arrival) {
    return batch(arrival, 10, 1).options(JobOptions.builder().data(megabytes).build());
  }

  private static Rules rules(double migrationTime, Overflow overflow) {
    return new Rules(Time.SECOND, seconds(migrationTime), Time.SECOND, 5, overflow, Span.WHOLE_RUN);
  }

  /** A job of 100 s fills the only core, so that the others overflow after 5 s. */
  private static Run overflowing() {
    Overflow.Cloud cloud = new Overflow.Cloud("cloud", 1, 1, 1, 0);
    return Run.on(site("a", 1, 1))
        .bandwidth(800)
        .rules(rules(0, new Overflow(List.of(cloud), seconds(5), 1000)))
        .job("full", batch(0, 100, 1));
  }

  @Test
  void aJobStartsAfterTheDelayAndTheTransferAndThatIsNotQueueing() {
    Run run = away(1).delay(0.5).job("j", reading(1000, 0));

    assertThat(run.start("j")).isEqualTo(10.5);
    assertThat(run.result().batch().waitSeconds().max()).isEqualTo(0.5);
    assertThat(run.result().batch().queuedShare()).isZero();
    assertThat(run.result().transfers())
        .extracting(
            Result.Transfers::jobs, Result.Transfers::megabytes, all -> all.seconds().mean())
        .containsExactly(1L, 1000.0, 10.0);
  }

  @Test
  void dataTakesNoTimeAtHomeOrWithNoBandwidth() {
    Run home = twoSites(1).job("j", reading(1000, 0));
    Run unlimited = away(1).bandwidth(Double.POSITIVE_INFINITY).job("j", reading(1000, 0));

    assertThat(home.start("j")).isZero();
    assertThat(unlimited.result())
        .isEqualTo(away(1).bandwidth(Double.POSITIVE_INFINITY).job("j", batch(0, 10, 1)).result());
    assertThat(unlimited.result().transfers()).isNull();
  }

  @Test
  void transfersShareOneDirectionOfALinkEqually() {
    Run run =
        away(4)
            .job("long", reading(1000, 0))
            .job("short", reading(200, 2))
            .job("back", reading(500, 0).origin(1));

    assertThat(run.start("short")).isEqualTo(2 + 200 / 50.0);
    assertThat(run.start("long")).isEqualTo(1200 / 100.0);
    assertThat(run.start("back")).isEqualTo(5);
  }

  @Test
  void aJobHoldsNoCoreWhileItsDataArrivesAndThenQueues() {
    Run run = away(1).job("big", reading(500, 0)).job("small", batch(1, 10, 1));

    assertThat(run.start("small")).isEqualTo(1);
    assertThat(run.start("big")).isEqualTo(11);
    assertThat(run.last("big").outcome().waitTime()).isEqualTo(seconds(6));
  }

  @Test
  void aRunningJobCarriesItsMemoryAndAQueuedOneItsInputs() {
    JobOptions both = JobOptions.builder().data(300).memory(700).build();
    Run run =
        twoSites(1)
            .rules(rules(2, Overflow.NONE))
            .localPolicy(
                context -> {
                  if (context.self() == 0) {
                    context.after(seconds(1), () -> context.move(2, 0, 1));
                    context.after(seconds(20), () -> context.move(1, 0, 1));
                  }
                })
            .job("running", batch(0, 30, 1).options(both))
            .job("queued", batch(0, 10, 1).options(both));

    assertThat(run.start("queued")).isEqualTo(1 + 3);
    assertThat(run.end("running")).isEqualTo(30 + 2 + 7);
    assertThat(run.result().transfers().megabytes()).isEqualTo(1000);
  }

  @Test
  void aRefusedMoveFetchesNothingAgain() {
    Run run =
        twoSites(1)
            .policy(
                context -> {
                  if (context.self() == 0) {
                    context.acceptWork(false);
                  } else {
                    context.after(seconds(5), () -> context.move(2, 1, 0));
                  }
                  return jobs -> jobs.forEach(job -> context.place(job, 1));
                })
            .job("first", batch(0, 10, 1))
            .job("j", reading(100, 0));

    assertThat(run.start("j")).isEqualTo(10);
    assertThat(run.result().transfers().megabytes()).isEqualTo(100);
  }

  @Test
  void aDrainGivesUpATransferAndCountsItsTime() {
    Run run = away(1).job("j", reading(1000, 1)).fault(5, 100, new Fault.Drain(1));

    assertThat(run.start("j")).isEqualTo(5);
    assertThat(run.last("j").site()).isZero();
    assertThat(run.result().transfers().seconds().max()).isEqualTo(4);
    assertThat(run.result().transfers().megabytes()).isZero();
  }

  @Test
  void aTransferStandsStillWhileItsSourceIsDown() {
    Run run =
        away(1)
            .job("j", reading(3000, 1))
            .fault(11, 100, new Fault.Crash(List.of(Address.node(0))));

    // It had 20 s to go at the crash, which is noticed after 5 or 6 s.
    assertThat(run.start("j")).isBetween(111.0 + 20 - 6, 111.0 + 20);
    assertThat(run.last("j").stamp().attempt()).isEqualTo(1);
  }

  @Test
  void evenAShortTransferNeedsItsSourceAndARunWithoutItEnds() {
    Fault.Effect crash = new Fault.Crash(List.of(Address.node(0)));
    Run healed = away(1).job("j", reading(1, 2)).fault(1.5, 50, crash);
    Run never = away(1).job("j", reading(1, 2)).faultForGood(1.5, crash);

    assertThat(healed.start("j")).isBetween(51.5, 55.0);
    assertThat(never.result().jobs().unfinished()).isEqualTo(1);
  }

  @Test
  void aNewAttemptFetchesItsInputsAgain() {
    Run run =
        away(1).job("j", reading(500, 1)).fault(8, 1, new Fault.Crash(List.of(Address.node(1))));

    assertThat(run.last("j").stamp().attempt()).isGreaterThan(1);
    assertThat(run.result().transfers().megabytes()).isEqualTo(1000);
    assertThat(run.last("j").outcome().waitTime()).isZero();
  }

  @Test
  void jobsShareTheLinkToACloudAndPayOnlyForRunning() {
    Run run = overflowing().job("x", reading(500, 0)).job("y", reading(500, 0));

    assertThat(List.of(run.start("x"), run.start("y"))).containsOnly(5 + 10.0);
    assertThat(run.result().external().cost()).isEqualTo(20);
  }

  @Test
  void aTransferToACloudBeginsAgainAfterTheBrokerHasCrashed() {
    Run run =
        overflowing()
            .job("x", reading(1000, 0))
            .fault(10, 10, new Fault.Crash(List.of(Address.BROKER)));

    assertThat(run.start("x")).isEqualTo(20 + 10);
    assertThat(run.result().transfers().megabytes()).isEqualTo(1000);
  }

  @Test
  void anEstimateCountsTheTransfersThatTheBalancerHasCaused() {
    List<Long> estimates = new ArrayList<>();
    twoSites(4)
        .policy(
            context ->
                jobs ->
                    jobs.forEach(
                        job -> {
                          assertThat(context.transferTime(job, 0)).isZero();
                          estimates.add(context.transferTime(job, 1));
                          context.place(job, 1);
                        }))
        .job("alone", reading(1000, 0))
        .job("beside", reading(100, 0))
        .job("later", reading(100, 60))
        .result();

    assertThat(estimates).containsExactly(seconds(10), seconds(2), seconds(1));
  }
}
