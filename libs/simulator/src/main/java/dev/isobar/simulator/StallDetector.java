package dev.isobar.simulator;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.fault.FaultInjector;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Notices, once no more jobs can arrive, that the open ones will never end. */
final class StallDetector {
  /** Long enough for restarted services to have joined. */
  private static final long CHECK_INTERVAL_WITH_FAULTS = 10 * Time.SECOND;

  /** How long a policy with no timer may hold jobs while every site is idle. */
  private static final long MAX_HOLD = Time.DAY;

  /** Ends a run whose policy sets timer after timer and never places its jobs. */
  private static final long MAX_FRUITLESS_TIMERS = 1_000_000;

  private final Scenario scenario;
  private final Services services;
  private final VirtualTime time;
  private final @Nullable FaultInjector faults;
  private boolean struck;
  private long checkAt;
  private long idleSince;
  private long timersWhenIdle;
  private int openWhenIdle = -1;

  StallDetector(
      Scenario scenario, Services services, VirtualTime time, @Nullable FaultInjector faults) {
    this.scenario = scenario;
    this.services = services;
    this.time = time;
    this.faults = faults;
  }

  /**
   * True if a fault that never heals has stranded the jobs.
   *
   * @throws PolicyFailure if the policy holds jobs that it never places
   */
  boolean stalled() {
    long now = time.now();
    long nextEvent = time.nextTime();
    if (!struck && faults != null && faults.struck()) {
      struck = true;
      checkAt = now;
    }
    if (nextEvent < checkAt) {
      return false;
    }
    checkAt = Time.plus(nextEvent, struck ? CHECK_INTERVAL_WITH_FAULTS : MAX_HOLD);

    boolean brokerUp = services.broker() != null;
    if ((faults != null && faults.healing())
        || (brokerUp && services.brokerState().anyAtWork(services::lacksSource))) {
      openWhenIdle = -1;
      return false;
    }
    BrokerState state = services.brokerState();
    boolean held = brokerUp && state.anyHeldBy(Holder.BALANCER);
    if (struck && !held) {
      // The next event may be far off, and the run is metered until it ends.
      checkAt = now + CHECK_INTERVAL_WITH_FAULTS;
      time.at(checkAt, () -> {});
      nextEvent = time.nextTime();
    }
    if (state.openCount() != openWhenIdle && nextEvent != Time.NEVER) {
      openWhenIdle = state.openCount();
      idleSince = now;
      timersWhenIdle = timersRung();
      return false;
    }
    if (!held) {
      return struck
          && now - idleSince >= CHECK_INTERVAL_WITH_FAULTS
          && (!brokerUp || !brokerWillEndSome(state.openJobs(), now));
    }
    if (nextEvent - idleSince >= MAX_HOLD && !waitsForTimer(now)) {
      List<JobStatus> open = state.openJobs();
      throw new PolicyFailure(
          String.format(
              Locale.ROOT,
              "policy %s never places job %s, and %d more, though all sites are idle at %.6f s with seed %d",
              scenario.policies().policy().name(),
              open.get(0).job().id(),
              open.size() - 1,
              Time.toSeconds(now),
              scenario.seed()),
          null);
    }
    return false;
  }

  private boolean waitsForTimer(long now) {
    return services.balancers().anyMatch(Balancer::hasTimer)
        && (timersRung() - timersWhenIdle < MAX_FRUITLESS_TIMERS
            || services.brokerState().openJobs().stream()
                .map(JobStatus::job)
                .anyMatch(job -> now <= job.arrival() + job.options().deadline()));
  }

  private long timersRung() {
    return services.balancers().mapToLong(Balancer::timersRung).sum();
  }

  /** A waiting call is blocked in the end, and a batch job may overflow. */
  private boolean brokerWillEndSome(List<JobStatus> open, long now) {
    Overflow overflow = scenario.federation().rules().overflow();
    return open.stream()
        .anyMatch(
            job ->
                job.holder() != Holder.WORKFLOW
                    && (job.job().kind() == JobKind.VOIP
                        || (!overflow.clouds().isEmpty()
                            && now <= job.progress().readyAt(job.job()) + overflow.after())));
  }
}
