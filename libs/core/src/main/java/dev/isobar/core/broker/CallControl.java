package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import dev.isobar.core.runtime.Environment;

/**
 * Hangs calls up, and keeps the leases of open-ended ones. Only the broker ends such a call, so a
 * renewal cannot race with an expiry elsewhere, and no call ends while the broker is away.
 */
final class CallControl {
  /** How long clients are given to reach a broker that has just started. */
  private static final long RESTART_ALLOWANCE = 30 * Time.SECOND;

  private final Environment environment;
  private final JobSteps flow;
  private final ExternalClouds clouds;

  CallControl(Environment environment, JobSteps flow, ExternalClouds clouds) {
    this.environment = environment;
    this.flow = flow;
    this.clouds = clouds;
  }

  /** Ends an open-ended call that runs when its lease, however often renewed, runs out. */
  void watchLease(JobRecord call) {
    long due = call.leaseEnd();
    flow.unlessMoved(
        call,
        Math.max(due, environment.now()),
        () -> {
          if (call.leaseEnd() > due) {
            watchLease(call);
          } else {
            complete(call, due, Outcome.EXPIRED);
          }
        });
  }

  /**
   * After a restart. Nobody could renew a lease meanwhile, so one that is about over is renewed.
   */
  void resume(JobRecord call) {
    if (call.leaseEnd() < environment.now() + RESTART_ALLOWANCE) {
      renew(call);
    }
    watchLease(call);
  }

  /** Starts the lease again now. Returns false if the budget for external clouds forbids it. */
  boolean renew(JobRecord call) {
    long gained = environment.now() - call.leaseStart();
    if (call.state() != JobState.RUNNING || gained <= 0) {
      return true;
    }
    if (call.phase() == JobPhase.ON_CLOUD && !clouds.reserveMore(call, gained)) {
      return false;
    }
    flow.record(call, environment.now());
    return true;
  }

  void hangUp(JobRecord call, long ago) {
    long earliest = call.progress().started() ? call.progress().startedAt() : call.changedAt();
    complete(call, Math.max(earliest, environment.now() - ago), Outcome.HUNG_UP);
  }

  private void complete(JobRecord call, long at, String reason) {
    flow.charge(call, at);
    if (call.holder() == Holder.NODE) {
      environment.send(Address.node(call.site()), new ToNode.HangUp(call.serial()));
    } else {
      flow.stopHolder(call, FencingToken.last(call.serial()));
    }
    call.ranUntil(at);
    flow.end(call, JobState.COMPLETED, at, reason);
  }
}
