package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Recovery;
import org.jspecify.annotations.Nullable;

/**
 * Follows jobs by what their holders say, fences off stale holders, and recovers unclaimed jobs.
 */
final class JobTracker {
  /** How long a job that every site refused rests before it is handed out again. */
  private static final long REST = 250 * Time.MILLISECOND;

  private final BrokerState books;
  private final Environment environment;
  private final Membership members;
  private final JobFlow flow;
  private final Recovery recovery;

  JobTracker(
      BrokerState books,
      Environment environment,
      Membership members,
      JobFlow flow,
      Recovery recovery) {
    this.books = books;
    this.environment = environment;
    this.members = members;
    this.flow = flow;
    this.recovery = recovery;
  }

  void progressed(Address node, ToBroker.Progressed news) {
    JobRecord job = claim(node, news.stamp());
    if (job == null || !(news.stamp().after(job.stamp) || news.state().compareTo(job.state) > 0)) {
      return;
    }
    job.stamp = news.stamp();
    job.state = news.state();
    job.holder = Holder.NODE;
    job.site = node.site();
    job.reason = null;
    job.progress = news.progress();
    if (job.progress.task().snapshot() != null) {
      // The node has it now, and a snapshot is too large to store again with every change.
      job.progress = job.progress.with(TaskState.NONE);
    }
    if (news.state() == JobState.QUEUED) {
      job.progress = job.progress.afterQueueing(0);
      flow.queued(job);
    } else if (!job.progress.started()) {
      job.progress = job.progress.afterRunning(news.at(), 0, 0);
    }
    flow.changed(job, news.at());
  }

  void ended(Address holder, ToBroker.Ended news) {
    JobRecord job = current(news.stamp());
    if (job == null) {
      return;
    }
    job.stamp = news.stamp();
    job.progress = news.progress();
    job.site = holder.role() == Address.Role.NODE ? holder.site() : -1;
    if (news.state() == JobState.BLOCKED) {
      flow.block(job, news.at(), news.reason());
    } else {
      flow.end(job, news.state(), news.at(), news.reason());
    }
  }

  void remark(ToBroker.Remark remark) {
    JobRecord job = books.open.get(remark.stamp().serial());
    if (job != null
        && job.stamp.attempt() == remark.stamp().attempt()
        && !remark.text().equals(job.reason)) {
      flow.charge(job);
      job.reason = remark.text();
      flow.changed(job, environment.now());
    }
  }

  void returned(ToBroker.Returned news) {
    Ticket ticket = news.ticket();
    JobRecord job = current(ticket.stamp());
    if (job == null || !ticket.stamp().after(job.stamp)) {
      return;
    }
    flow.takeBack(job, ticket.stamp(), ticket.progress());
    job.insisted |= !ticket.refusedBy().isEmpty();
    if (news.drained() || (!ticket.refusedBy().isEmpty() && !ticket.insisted())) {
      flow.handOut(job);
    } else {
      rest(job);
    }
  }

  /** Notes that a service holds a job. Returns null, and stops it there, if the stamp is stale. */
  @Nullable JobRecord claim(Address holder, FencingToken stamp) {
    JobRecord job = current(stamp);
    if (job == null) {
      environment.send(holder, new Message.Stop(stamp));
    } else {
      job.claimedAt = members.ticks();
    }
    return job;
  }

  /** One rule covers every crash and every lost message: a job that nobody claims is lost. */
  void recoverUnclaimed() {
    long deadline = members.ticks() - recovery.lostAfter();
    for (JobRecord job :
        books.openRecords(
            open ->
                open.claimedAt < deadline
                    && (open.holder == Holder.NODE || open.holder == Holder.BALANCER))) {
      flow.stopHolders(job, job.stamp.endOfAttempt());
      flow.charge(job);
      if (job.call()
          && (job.holder == Holder.NODE
              || flow.outOfPatience(job, environment.now() - job.changedAt))) {
        flow.end(job, JobState.DROPPED, environment.now(), "its site was lost");
      } else if (job.stamp.attempt() >= books.federation.rules().maxAttempts()) {
        flow.end(
            job,
            JobState.FAILED,
            environment.now(),
            "it was lost in each of " + job.stamp.attempt() + " attempts");
      } else {
        flow.takeBack(job, job.stamp.nextAttempt(), job.progress.restarted());
        job.reason = "the service that held it was lost";
        flow.handOut(job);
      }
    }
  }

  /** The fence: the open job that this stamp may still speak for. */
  private @Nullable JobRecord current(FencingToken stamp) {
    JobRecord job = books.open.get(stamp.serial());
    return job == null || job.stamp.after(stamp) ? null : job;
  }

  private void rest(JobRecord job) {
    if (flow.outOfPatience(job, REST)) {
      flow.block(job, environment.now(), "no site in reach would take it");
      return;
    }
    flow.changed(job, environment.now());
    flow.unlessMoved(job, environment.now() + REST, () -> flow.handOut(job));
  }
}
