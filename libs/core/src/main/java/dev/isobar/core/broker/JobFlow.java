package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.result.Outcome;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Timer;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a job's life at the broker: opened, handed out, kept waiting, and ended. */
final class JobFlow {
  private final BrokerState books;
  private final Federation federation;
  private final Environment environment;
  private final Membership members;
  private final TaskPost post;
  private final ExternalClouds clouds;
  private final BatchWindow intake;
  private final Journal journal;
  private final Long2ObjectLinkedOpenHashMap<JobRecord> waitingForSite =
      new Long2ObjectLinkedOpenHashMap<>();

  JobFlow(
      BrokerState books,
      Environment environment,
      Membership members,
      TaskPost post,
      Broker.Settings settings) {
    this.books = books;
    this.federation = books.federation;
    this.environment = environment;
    this.members = members;
    this.post = post;
    this.clouds = new ExternalClouds(books, environment, this);
    this.intake = new BatchWindow(books, environment, members, this, settings);
    this.journal = settings.journal();
  }

  BatchWindow intake() {
    return intake;
  }

  /** Takes up the jobs that an earlier incarnation left open. Their holders get a full grace. */
  void resume() {
    clouds.resume();
    for (JobRecord job : books.openRecords(any -> true)) {
      job.claimedAt = members.ticks();
      countOpen(job);
      if (job.holder == Holder.BROKER) {
        handOut(job);
      }
    }
    for (int home = 0; home < federation.size(); home++) {
      intake.refill(home);
    }
  }

  /** Gives a job that the broker holds to a balancer, or keeps it until a site can run it. */
  void handOut(JobRecord job) {
    if (!federation.anyCanRun(job.job, job.home, members::inService)) {
      waitForSite(job);
      return;
    }
    if (!waitingForSite.isEmpty() && waitingForSite.remove(job.serial()) != null) {
      job.progress = job.progress.afterHolding(environment.now() - job.changedAt);
    }
    job.balancer =
        members.inService(job.home)
            ? job.home
            : federation.network().nearest(job.home, job.serial(), members::inService);
    job.stamp = job.stamp.handedOver();
    job.holder = Holder.BALANCER;
    job.claimedAt = members.ticks();
    changed(job, environment.now());
    Ticket ticket =
        new Ticket(
            job.stamp, job.job, job.home, job.progress, List.of(), Ticket.NO_WATCHER, job.insisted);
    environment.send(Address.balancer(job.balancer), new ToBalancer.Dispatch(ticket));
    clouds.handedOut(job);
  }

  /** Makes the broker the holder again, under this stamp. */
  void takeBack(JobRecord job, FencingToken stamp, Progress progress) {
    job.stamp = stamp;
    job.progress = progress;
    job.state = JobState.ACCEPTED;
    job.holder = Holder.BROKER;
    job.site = -1;
  }

  void sitesChanged() {
    List.copyOf(waitingForSite.values()).forEach(this::handOut);
  }

  /** A batch job has to wait, so it may overflow. */
  void queued(JobRecord job) {
    clouds.queued(job);
  }

  /**
   * Counts time in the broker's hands against a job. Returns whether it is a call that gives up.
   */
  boolean outOfPatience(JobRecord job, long held) {
    job.progress = job.progress.afterHolding(Math.max(0, held));
    return job.call() && job.progress.waited() > Ticket.holdLimit(job.job.patience());
  }

  /** Ends a call that found no room, unless an external cloud takes it. */
  void block(JobRecord call, long at, @Nullable String reason) {
    call.progress = call.progress.afterQueueing(0);
    if (!clouds.take(call)) {
      end(call, JobState.BLOCKED, at, reason);
    }
  }

  /** Charges a running job up to now, for when its holder will not be the one to report its end. */
  void charge(JobRecord job) {
    if (job.holder == Holder.CLOUD) {
      clouds.charge(job);
    } else if (job.state == JobState.RUNNING) {
      long ran = Math.max(0, environment.now() - job.changedAt);
      job.progress =
          job.progress.afterRunning(
              job.changedAt, 0, federation.site(job.site).tariff().charge(job.job.cores(), ran));
    }
  }

  void changed(JobRecord job, long at) {
    job.changedAt = at;
    journal.changed(job);
  }

  /** Runs the action later, unless the job has ended or changed hands by then. */
  void unlessMoved(JobRecord job, long at, Runnable action) {
    FencingToken stamp = job.stamp;
    environment.at(
        at,
        new Timer() {
          @Override
          public void ring() {
            action.run();
          }

          @Override
          public boolean obsolete() {
            return job.state.isEnd() || !job.stamp.sameCustody(stamp);
          }
        });
  }

  /**
   * Tells whoever may hold a job to forget it. One in transit is stopped when it next speaks up.
   */
  void stopHolders(JobRecord job, FencingToken upTo) {
    Message stop = new Message.Stop(upTo);
    if (job.holder == Holder.NODE) {
      environment.send(Address.node(job.site), stop);
    } else if (job.holder == Holder.BALANCER && job.balancer >= 0) {
      environment.send(Address.balancer(job.balancer), stop);
    } else {
      waitingForSite.remove(job.serial());
    }
  }

  void end(JobRecord job, JobState state, long at, @Nullable String reason) {
    books.open.remove(job);
    post.ended(job);
    if (job.holder == Holder.BROKER) {
      waitingForSite.remove(job.serial());
    }
    close(job, state, at, reason);
    intake.ended(job);
  }

  void open(JobRecord job) {
    job.holder = Holder.BROKER;
    books.open.add(job);
    countOpen(job);
    handOut(job);
  }

  private void countOpen(JobRecord job) {
    intake.opened(job);
    post.opened(job);
  }

  /** Enters the end of a job that is not, or no longer, among the open ones. */
  void close(JobRecord job, JobState state, long at, @Nullable String reason) {
    job.state = state;
    job.reason = reason;
    books.unfinished -= books.measured(job.job);
    books.tally().add(new Outcome(job.job, job.home, state, job.site, at, job.progress, reason));
    changed(job, at);
  }

  private void waitForSite(JobRecord job) {
    if (waitingForSite.put(job.serial(), job) != null) {
      return;
    }
    changed(job, environment.now());
    if (job.call()) {
      long due = environment.now() + Ticket.holdLimit(job.job.patience() - job.progress.waited());
      unlessMoved(job, due, () -> block(job, due, "no site in service could take it"));
    } else {
      queued(job);
    }
  }
}
