package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Recovery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the reports of balancers and nodes, ignores stale ones, and recovers unclaimed jobs. */
final class JobTracker {
  /** How long a job that every site refused waits before it is handed out again. */
  private static final long RETRY_DELAY = 250 * Time.MILLISECOND;

  private final BrokerState state;
  private final Environment environment;
  private final Membership members;
  private final JobFlow flow;
  private final Recovery recovery;

  /** No job that is handed out was last claimed before this tick. */
  private long oldestClaim;

  JobTracker(
      BrokerState state,
      Environment environment,
      Membership members,
      JobFlow flow,
      Recovery recovery) {
    this.state = state;
    this.environment = environment;
    this.members = members;
    this.flow = flow;
    this.recovery = recovery;
  }

  void progressed(Address node, ToBroker.Progressed report) {
    JobRecord job = claim(node, report.stamp());
    // A restarted broker may be sent a report that it has already applied.
    if (job == null
        || !(report.stamp().after(job.token()) || report.state().compareTo(job.state()) > 0)) {
      return;
    }
    job.progressedAt(node.site(), report);
    if (job.phase() == JobPhase.QUEUED) {
      flow.scheduleOverflow(job);
    }
    flow.record(job, report.at());
    if (job.job().openEnded() && job.phase() == JobPhase.RUNNING) {
      flow.calls().watchLease(job);
    }
  }

  void ended(Address holder, ToBroker.Ended report) {
    JobRecord job = current(report.stamp());
    if (job == null) {
      return;
    }
    job.releasedAt(holder.role() == Address.Role.NODE ? holder.site() : JobRecord.NO_SITE, report);
    if (report.state() == JobState.BLOCKED) {
      flow.block(job, report.at(), report.reason());
    } else {
      flow.end(job, report.state(), report.at(), report.reason());
    }
  }

  void remark(ToBroker.Remark remark) {
    JobRecord job = state.open.get(remark.stamp().serial());
    if (job != null && job.token().attempt() == remark.stamp().attempt()) {
      flow.remark(job, remark.text());
    }
  }

  void returned(ToBroker.Returned report) {
    Ticket ticket = report.ticket();
    JobRecord job = current(ticket.stamp());
    if (job == null || !ticket.stamp().after(job.token())) {
      return;
    }
    job.returned(ticket);
    if (report.drained() || (!ticket.refusedBy().isEmpty() && !ticket.insisted())) {
      flow.handOut(job);
    } else {
      retryLater(job);
    }
  }

  /** Tells a balancer which of the jobs that it watches have ended or been taken back. */
  void watching(Address balancer, ToBroker.Watching watching) {
    List<FencingToken> over =
        watching.stamps().stream()
            .filter(
                stamp -> {
                  JobRecord job = state.open.get(stamp.serial());
                  return job == null || job.takenBackSince(stamp);
                })
            .toList();
    if (!over.isEmpty()) {
      environment.send(balancer, new ToBalancer.PlacementsOver(over));
    }
  }

  /** Notes that a service holds a job. If the token is stale, stops it there and returns null. */
  @Nullable JobRecord claim(Address holder, FencingToken token) {
    JobRecord job = current(token);
    if (job == null) {
      environment.send(holder, new Message.Stop(token));
    } else {
      job.claimed(members.ticks());
    }
    return job;
  }

  /** A node keeps nothing across a restart, so only the jobs that it claims again still run. */
  void nodeRestarted(int site) {
    state
        .openRecords(job -> job.holder() == Holder.NODE && job.site() == site)
        .forEach(JobRecord::nodeRestarted);
  }

  /** One rule covers every crash and every lost message: a job that nobody claims is lost. */
  void recoverUnclaimed() {
    long deadline = members.ticks() - recovery.lostAfter();
    if (oldestClaim >= deadline) {
      return;
    }
    oldestClaim = members.ticks();
    List<JobRecord> lost = new ArrayList<>();
    for (JobRecord job : state.open.entries()) {
      if (job.handedOut() && job.claimedAtTick() < deadline) {
        lost.add(job);
      } else if (job.handedOut()) {
        oldestClaim = Math.min(oldestClaim, job.claimedAtTick());
      }
    }
    lost.sort(Comparator.comparingLong(JobRecord::serial));
    lost.forEach(this::recover);
  }

  private void recover(JobRecord job) {
    long now = environment.now();
    int attempts = job.token().attempt();
    flow.stopHolder(job, job.token().endOfAttempt());
    flow.charge(job);
    if (job.isCall()
        && (job.holder() == Holder.NODE || flow.spendPatience(job, now - job.changedAt()))) {
      flow.end(job, JobState.DROPPED, now, "its site was lost");
    } else if (attempts >= state.federation.rules().maxAttempts()) {
      flow.end(job, JobState.FAILED, now, "it was lost in each of " + attempts + " attempts");
    } else {
      job.restart("the service that held it was lost");
      flow.handOut(job);
    }
  }

  /** The job of this token, or null if it is not handed out or has a newer token. */
  private @Nullable JobRecord current(FencingToken token) {
    JobRecord job = state.open.get(token.serial());
    return job == null || !job.handedOut() || job.token().after(token) ? null : job;
  }

  private void retryLater(JobRecord job) {
    if (flow.spendPatience(job, RETRY_DELAY)) {
      flow.block(job, environment.now(), "no site in reach would take it");
      return;
    }
    flow.record(job, environment.now());
    flow.unlessMoved(job, environment.now() + RETRY_DELAY, () -> flow.handOut(job));
  }
}
