package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A policy may hold a job while it has a timer, and hears what became of each that it placed. */
class HeldAndLostJobsTest {
  private static final long TWO_DAYS = 2 * Time.DAY;

  @ParameterizedTest
  @ValueSource(longs = {TWO_DAYS, Time.MINUTE})
  void aJobMayBeHeldForDaysOnOneTimerOrMany(long period) {
    Run run =
        Run.on(site("a", 2, 2))
            .policy(context -> jobs -> placeAt(context, TWO_DAYS, period))
            .policies(
                new PolicyPair(Scripted.PAIR.policy(), new PolicyChoice("idle-timeout", Map.of())))
            .job("job", batch(0, 10, 1));
    assertThat(run.last("job").state()).isEqualTo(JobState.COMPLETED);
    assertThat(run.start("job")).isBetween(48 * 3600.0, 48 * 3600.0 + 30);
  }

  @Test
  void aPolicyThatOnlyEverSetsTimersIsStopped() {
    Run run =
        Run.on(site("a", 1, 1))
            .policy(context -> jobs -> placeAt(context, Time.NEVER, Time.SECOND))
            .job("job", batch(0, 10, 1));
    assertThatThrownBy(run::result).hasMessageContaining("never places job job");
  }

  @ParameterizedTest
  @ValueSource(strings = {"crash", "drain", "partition"})
  void aPolicyThatCountsItsJobsInFlightGoesOnAfterAFault(String fault) {
    List<Address> node = List.of(Address.node(1));
    Run run =
        Run.on(site("a", 1, 1), site("b", 1, 1))
            .delay(0.1)
            .policy(TwoAtATime::new)
            .fault(
                5,
                60,
                switch (fault) {
                  case "crash" -> new Fault.Crash(node);
                  case "drain" -> new Fault.Drain(1);
                  default -> new Fault.Partition(node);
                });
    for (int job = 0; job < 6; job++) {
      run.job("job-" + job, batch(1, 20, 1));
    }
    assertThat(run.result().jobs().completed()).isEqualTo(6);
  }

  @Test
  void aCallOnACrashedNodeEndsAsDroppedForAPolicyThatKnowsOnlyOfEnds() {
    List<JobState> ends = new ArrayList<>();
    Run.on(site("a", 1, 1), site("b", 1, 1))
        .policy(
            context ->
                new TwoAtATime(context) {
                  @Override
                  public void ended(JobView job, int site, JobState state) {
                    ends.add(state);
                    super.ended(job, site, state);
                  }
                })
        .fault(5, 10, new Fault.Crash(List.of(Address.node(1))))
        .job("call", call(1, 100, 1))
        .job("later", batch(60, 1, 1))
        .result();
    assertThat(ends).startsWith(JobState.DROPPED).containsOnlyOnce(JobState.DROPPED);
  }

  private static void placeAt(PolicyContext context, long time, long period) {
    if (context.now() >= time) {
      context.held().forEach(job -> context.place(job, 0));
    } else {
      context.after(period, () -> placeAt(context, time, period));
    }
  }

  /** Written as for the first release, which had no {@code lost}. */
  private static class TwoAtATime implements Policy {
    private final PolicyContext context;
    private int inFlight;

    TwoAtATime(PolicyContext context) {
      this.context = context;
      context.watchPlacedJobs();
    }

    @Override
    public void arrived(List<JobView> jobs) {
      for (; inFlight < 2 && !context.held().isEmpty(); inFlight++) {
        context.place(context.held().get(0), 1);
      }
    }

    @Override
    public void refused(JobView job, int site) {
      ended(job, site, JobState.REJECTED);
    }

    @Override
    public void ended(JobView job, int site, JobState state) {
      inFlight--;
      arrived(List.of());
    }
  }
}
