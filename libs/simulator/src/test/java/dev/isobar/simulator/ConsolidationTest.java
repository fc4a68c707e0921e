package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.seconds;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Span;
import dev.isobar.core.policy.PolicyContext;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A node empties surplus servers on request. Three servers of two cores; a move takes 10 s. */
class ConsolidationTest {
  /** Leaves one long job on each of the first two servers from 50 s, and asks for one at 100 s. */
  private static Run twoHalfFullServers(Job.Builder second, Consumer<PolicyContext> also) {
    return Run.on(site("a", 3, 2), site("b", 1, 2))
        .rules(new Rules(0, seconds(10), 0, 1, Overflow.NONE, Span.WHOLE_RUN))
        .localPolicy(
            context -> {
              context.keepAwake(context.self() == 0 ? 2 : 0);
              context.after(
                  seconds(100),
                  () -> {
                    context.keepAwake(1 - context.self());
                    context.consolidate();
                  });
              also.accept(context);
            })
        .job("first", batch(0, 2000, 1))
        .job("short", batch(0, 50, 1))
        .job("second", second);
  }

  private static Run twoHalfFullServers(Job.Builder second) {
    return twoHalfFullServers(second, context -> {});
  }

  @Test
  void aMovedJobPausesAndItsServerSleepsAtOnce() {
    Run run = twoHalfFullServers(batch(0, 1000, 1));
    assertThat(run.end("second")).isEqualTo(1010);
    assertThat(run.end("first")).isEqualTo(2000);
    assertThat(run.result().migrations()).isOne();
    double awakeSeconds = 2000 + 100;
    double busyCoreSeconds = 2000 + 50 + 1000;
    assertThat(run.result().energyJoules())
        .isCloseTo(4 * 10 * 2000 + 90 * awakeSeconds + 5 * busyCoreSeconds, within(1e-6));
  }

  @Test
  void aJobThatLeavesTheSiteDuringItsPauseKeepsItsProgress() {
    Run run =
        twoHalfFullServers(
            batch(0, 1000, 1),
            context -> {
              context.watchOwnJobs();
              context.after(
                  seconds(104),
                  () ->
                      context.ownJobs().stream()
                          .filter(own -> own.job().id().equals("second"))
                          .forEach(
                              own ->
                                  context.move(
                                      own.job().serial(), context.self(), 1 - context.self())));
            });
    assertThat(run.end("second"))
        .as("it pauses again, and wakes a server")
        .isEqualTo(104 + 10 + 30 + 900);
  }

  @Test
  void aJobThatIsAboutToEndStaysWhereItIs() {
    assertThat(twoHalfFullServers(batch(0, 112, 1)).end("second")).isEqualTo(112);
  }

  @Test
  void noPauseCostsADeadline() {
    Run run =
        twoHalfFullServers(
            batch(0, 1000, 1).options(JobOptions.NONE.toBuilder().deadline(seconds(1005)).build()));
    assertThat(run.end("second")).isEqualTo(1000);
    assertThat(run.end("first")).as("the other job moves instead").isEqualTo(2010);
  }

  @Test
  void aCallNeverMoves() {
    Run run = twoHalfFullServers(call(0, 1000, 1));
    assertThat(run.last("second").progress().migrations()).isZero();
    assertThat(run.end("second")).isEqualTo(1000);
  }
}
