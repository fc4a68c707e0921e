package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Timer;
import dev.isobar.core.transfer.Downloads;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens jobs, hands them out, overflows them and ends them, with the journal entries, messages and
 * timers that each step needs.
 */
final class JobFlow implements JobSteps {
  private final BrokerState state;
  private final Federation federation;
  private final Environment environment;
  private final Membership members;
  private final TaskMailRouter mail;
  private final BatchWindow window;
  private final ExternalClouds clouds;
  private final CallControl calls;
  private final Downloads downloads;
  private final StandIns standIns;
  private final WorkflowFlow workflows;
  private final Journal journal;
  private final Long2ObjectLinkedOpenHashMap<JobRecord> waitingForSite =
      new Long2ObjectLinkedOpenHashMap<>();

  JobFlow(
      BrokerState state,
      Environment environment,
      Membership members,
      TaskMailRouter mail,
      BatchWindow window,
      Journal journal) {
    this.state = state;
    this.federation = state.federation;
    this.environment = environment;
    this.members = members;
    this.mail = mail;
    this.window = window;
    this.clouds = new ExternalClouds(state);
    this.calls = new CallControl(environment, this, clouds);
    this.downloads = new Downloads(federation, environment);
    this.standIns = new StandIns(federation, members);
    this.journal = journal;
    this.workflows = new WorkflowFlow(state, environment, window, this);
  }

  /** The transfers to external clouds. */
  Downloads downloads() {
    return downloads;
  }

  /** Resumes the jobs that an earlier incarnation left open. Each counts as claimed just now. */
  void resume() {
    List<JobRecord> open = state.openRecords(any -> true);
    for (JobRecord job : open) {
      if (job.job().openEnded() && job.state() == JobState.RUNNING) {
        calls.resume(job);
        continue;
      }
      switch (job.phase()) {
        case TO_CLOUD -> fetchForCloud(job);
        case ON_CLOUD -> scheduleCloudEnd(job);
        case AT_BALANCER, QUEUED -> scheduleOverflow(job);
        default -> {}
      }
    }
    for (JobRecord job : open) {
      job.claimed(members.ticks());
      if (job.phase() != JobPhase.WAITING) {
        register(job);
      }
      if (job.phase() == JobPhase.AT_BROKER) {
        handOut(job);
      }
    }
    workflows.resume(open);
    for (int home = 0; home < federation.size(); home++) {
      openFromBacklog(home);
    }
  }

  CallControl calls() {
    return calls;
  }

  void open(JobRecord job) {
    job.open();
    state.open.add(job);
    register(job);
    handOut(job);
  }

  WorkflowFlow workflows() {
    return workflows;
  }

  @Override
  public void release(JobRecord job) {
    job.open();
    register(job);
    handOut(job);
  }

  /** Gives a job that the broker holds to a balancer, or keeps it until a site can run it. */
  void handOut(JobRecord job) {
    if (!federation.anyCanRun(job.job(), job.home(), members::inService)) {
      waitForSite(job);
      return;
    }
    if (stopWaitingForSite(job)) {
      job.addWait(environment.now() - job.changedAt());
    }
    int site = members.inService(job.home()) ? job.home() : standIns.next(job.job(), job.home());
    Ticket ticket = job.handTo(site);
    job.claimed(members.ticks());
    record(job, environment.now());
    environment.send(Address.balancer(site), new ToBalancer.Dispatch(ticket));
    scheduleOverflow(job);
  }

  /** Lets jobs in the backlog pass the open ones that wait for a site. */
  void openPastStranded() {
    if (!waitingForSite.isEmpty()) {
      for (int home = 0; home < federation.size(); home++) {
        openFromBacklog(home);
      }
    }
  }

  void sitesChanged() {
    window.sitesChanged();
    List.copyOf(waitingForSite.values()).forEach(this::handOut);
  }

  /** To be called whenever a job begins to wait somewhere. */
  void scheduleOverflow(JobRecord job) {
    long due = clouds.overflowTime(job, environment.now());
    if (due != Time.NEVER) {
      unlessMoved(job, due, () -> overflow(job));
    }
  }

  /** Adds to the time that a job has waited. Returns whether it is a call that now gives up. */
  boolean spendPatience(JobRecord job, long time) {
    job.addWait(Math.max(0, time));
    return job.isCall() && job.progress().waited() > Ticket.holdLimit(job.job().patience());
  }

  /** Adds a step to a job's history that changes only its reason. */
  void remark(JobRecord job, String text) {
    if (!text.equals(job.reason())) {
      // Time is charged from the last change, which this is about to become.
      charge(job);
      job.remark(text);
      record(job, environment.now());
    }
  }

  /** Ends a call that found no room, unless an external cloud takes it. */
  void block(JobRecord call, long at, @Nullable String reason) {
    call.foundNoRoom();
    if (!overflow(call)) {
      end(call, JobState.BLOCKED, at, reason);
    }
  }

  /**
   * Charges a job for running, or counts its wait for data, up to now. Needed when no node will
   * report it.
   */
  void charge(JobRecord job) {
    charge(job, environment.now());
  }

  @Override
  public void charge(JobRecord job, long until) {
    if (job.phase() == JobPhase.ON_CLOUD) {
      job.addCost(clouds.settle(job, until));
    } else if (job.phase() == JobPhase.RUNNING) {
      long ran = Math.max(0, until - job.chargedUntil());
      job.addCost(federation.site(job.site()).tariff().charge(job.job().cores(), ran));
    } else if (job.progress().transferring()) {
      job.addTransferTime(Math.max(0, environment.now() - job.changedAt()));
    }
  }

  @Override
  public void stopHolder(JobRecord job, FencingToken upTo) {
    Message stop = new Message.Stop(upTo);
    if (job.holder() == Holder.NODE) {
      environment.send(Address.node(job.site()), stop);
    } else if (job.holder() == Holder.BALANCER && job.balancer() != JobRecord.NO_SITE) {
      environment.send(Address.balancer(job.balancer()), stop);
    } else {
      stopWaitingForSite(job);
    }
  }

  @Override
  public void end(JobRecord job, JobState endState, long at, @Nullable String reason) {
    state.open.remove(job);
    if (job.phase() == JobPhase.WAITING) {
      window.removeReady(job);
      recordEnd(job, endState, at, reason);
      workflows.settle();
      return;
    }
    if (job.phase() == JobPhase.AT_BROKER) {
      stopWaitingForSite(job);
    } else if (job.phase() == JobPhase.TO_CLOUD) {
      downloads.cancel(job.serial());
      clouds.refund(job);
    }
    recordEnd(job, endState, at, reason);
    mail.ended(job);
    window.ended(job);
    if (!job.isCall()) {
      openFromBacklog(job.home());
    }
    workflows.settle();
  }

  @Override
  public void recordEnd(JobRecord job, JobState endState, long at, @Nullable String reason) {
    workflows.ending(job, endState, at);
    job.end(endState, reason);
    state.countEnd(
        job.job(),
        new Outcome(job.job(), job.home(), endState, job.site(), at, job.progress(), reason));
    record(job, at);
  }

  @Override
  public void record(JobRecord job, long at) {
    job.dateChange(at);
    journal.changed(job);
  }

  @Override
  public void unlessMoved(JobRecord job, long at, Runnable action) {
    FencingToken token = job.token();
    environment.at(
        at,
        new Timer() {
          @Override
          public void ring() {
            action.run();
          }

          @Override
          public boolean obsolete() {
            return job.phase() == JobPhase.ENDED || job.token().after(token);
          }
        });
  }

  private void register(JobRecord job) {
    window.opened(job);
    mail.opened(job);
  }

  private void openFromBacklog(int home) {
    for (JobStatus next = window.takeNext(home); next != null; next = window.takeNext(home)) {
      boolean alreadyOpen = next.holder() == Holder.WORKFLOW;
      JobRecord job =
          alreadyOpen ? requireNonNull(state.open.get(next.stamp().serial())) : new JobRecord(next);
      job.addWait(environment.now() - job.changedAt());
      if (alreadyOpen) {
        release(job);
      } else {
        open(job);
      }
    }
  }

  /** Returns whether it was waiting. */
  private boolean stopWaitingForSite(JobRecord job) {
    if (waitingForSite.isEmpty() || waitingForSite.remove(job.serial()) == null) {
      return false;
    }
    window.stranded(job, false);
    return true;
  }

  private void waitForSite(JobRecord job) {
    if (waitingForSite.put(job.serial(), job) != null) {
      return;
    }
    window.stranded(job, true);
    record(job, environment.now());
    if (job.isCall()) {
      long patience = job.job().patience() - job.progress().waited();
      long due = environment.now() + Ticket.holdLimit(patience);
      unlessMoved(job, due, () -> block(job, due, "no site in service could take it"));
    } else {
      scheduleOverflow(job);
    }
  }

  /** Runs a job on an external cloud. Returns false if none may have it. */
  private boolean overflow(JobRecord job) {
    int place = clouds.reserveCheapest(job);
    if (place == ExternalClouds.NONE) {
      return false;
    }
    // A balancer or a node that blocked a call has already forgotten it.
    if (!job.isCall() || job.phase() == JobPhase.AT_BROKER) {
      stopHolder(job, FencingToken.last(job.serial()));
    }
    if (downloads.needed(job.job(), job.home(), job.progress(), place)) {
      job.sendToCloud(place);
      record(job, environment.now());
      fetchForCloud(job);
      return true;
    }
    job.startOnCloud(place, environment.now() + federation.cloud(place).delay());
    record(job, environment.now());
    if (job.job().openEnded()) {
      calls.watchLease(job);
    } else {
      scheduleCloudEnd(job);
    }
    return true;
  }

  private void fetchForCloud(JobRecord job) {
    downloads.start(
        job.serial(),
        job.job(),
        job.home(),
        job.progress().transfersOrNone(),
        job.site(),
        0,
        megabytes -> {
          job.arrivedOnCloud(environment.now(), megabytes);
          record(job, environment.now());
          scheduleCloudEnd(job);
        },
        text -> remark(job, text));
  }

  private void scheduleCloudEnd(JobRecord job) {
    long end = clouds.endTime(job);
    unlessMoved(
        job,
        Math.max(end, environment.now()),
        () -> {
          charge(job);
          end(job, JobState.COMPLETED, end, null);
        });
  }
}
