package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.Recovery;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The broker's state machine, and the operations that users reach through it. */
public final class Broker implements Machine {
  /**
   * What the broker's host chooses.
   *
   * @param window how many batch jobs of one home may be open; further ones wait in the backlog
   * @param heartbeats whether a site joins with its first heartbeats, or is there from the start
   */
  public record Settings(
      Journal journal, Backlog backlog, int window, Recovery recovery, boolean heartbeats) {

    public Settings awaitingHeartbeats() {
      return new Settings(journal, backlog, window, recovery, true);
    }
  }

  private final BrokerState state;
  private final Environment environment;
  private final Settings settings;
  private final Membership members;
  private final TaskMailRouter mailRouter;
  private final JobFlow flow;
  private final Admission admission;
  private final JobTracker tracker;
  private boolean rosterChanged;
  private @Nullable PolicyWait policyWait;

  public Broker(BrokerState state, Environment environment, Settings settings) {
    this.state = state;
    this.environment = environment;
    this.settings = settings;
    this.members =
        new Membership(
            state.federation.size(),
            state.drained,
            state.signOffs,
            settings.recovery(),
            settings.heartbeats());
    this.mailRouter = new TaskMailRouter(environment);
    BatchWindow window =
        new BatchWindow(
            state.federation.size(),
            settings.window(),
            settings.backlog(),
            (job, home) -> state.federation.anyCanRun(job, home, members::inService));
    this.flow = new JobFlow(state, environment, members, mailRouter, window, settings.journal());
    this.admission =
        new Admission(
            state, environment, new HomeSelector(state, members), window, settings.backlog(), flow);
    this.tracker = new JobTracker(state, environment, members, flow, settings.recovery());
  }

  @Override
  public void start() {
    flow.resume();
    if (settings.heartbeats()) {
      poll();
    }
  }

  /** Accepts a job, or rejects one that no site could ever run. The caller sets its arrival. */
  public JobRecord submit(Job job) {
    return admission.submit(job);
  }

  /**
   * The same for jobs that may be after one another. Each must come behind those that it names, and
   * the caller has checked that every id is known.
   *
   * @param named the earlier jobs that they name. A simulation needs none, since the broker keeps
   *     the jobs of a workflow of known size until all have come
   */
  public List<JobRecord> submitTogether(List<Job> jobs, Collection<JobStatus> named) {
    return admission.submitTogether(jobs, named);
  }

  /** Cancels a job. Returns null if it is unknown or has already ended. */
  public @Nullable JobStatus cancel(long serial) {
    JobRecord job = state.open.get(serial);
    if (job == null) {
      return admission.cancelInBacklog(serial);
    }
    flow.charge(job);
    flow.stopHolder(job, FencingToken.last(serial));
    flow.end(job, JobState.CANCELLED, environment.now(), null);
    return job.status();
  }

  /**
   * Completes a call that was hung up this long ago. Does nothing to a batch job, or to a call that
   * has ended.
   */
  public void hangUp(long serial, long ago) {
    JobRecord job = state.open.get(serial);
    if (job != null && job.isCall()) {
      flow.calls().hangUp(job, ago);
    }
  }

  /**
   * Starts the lease of an open-ended call again, and does nothing to any other job. Returns false
   * if the call is on an external cloud, and the budget cannot pay for the time.
   */
  public boolean renew(long serial) {
    JobRecord job = state.open.get(serial);
    return job == null || !job.job().openEnded() || flow.calls().renew(job);
  }

  /** A drained site gets no new work and returns its queued jobs. Its running jobs finish. */
  public void drain(int site, boolean drained) {
    state.drained.set(site, drained);
    environment.send(Address.node(site), new ToNode.Drain(drained));
    if (members.review(site)) {
      rosterChanged = true;
      announceRoster();
    }
  }

  /** The caller has checked the pair with its catalog. Held jobs pass to the new policy. */
  public void changePolicies(PolicyPair policies) {
    state.policies = policies;
    state.epoch++;
    endPolicyWait();
  }

  /** The same, but the balancers keep their policies until the servers that sleep have woken. */
  public void changePoliciesOnceAwake(PolicyPair policies) {
    long until = PolicyWait.wakeServers(state, environment, members::inService);
    if (until == environment.now()) {
      changePolicies(policies);
      return;
    }
    PolicyWait wait =
        policyWait == null
            ? new PolicyWait(state.policies, state.epoch, until)
            : new PolicyWait(policyWait.policies(), policyWait.epoch(), until);
    policyWait = wait;
    state.policies = policies;
    state.epoch++;
    environment.at(
        until,
        () -> {
          if (wait.equals(policyWait)) {
            endPolicyWait();
          }
        });
  }

  /** Null unless a change of policies is waiting for servers. */
  public @Nullable PolicyWait policyWait() {
    return policyWait;
  }

  /** Gives the balancers the chosen policies now. */
  public void endPolicyWait() {
    policyWait = null;
    rosterChanged = true;
    announceRoster();
  }

  /** Asks every service for a heartbeat now, which brings the meters up to date. */
  public void poll() {
    for (int site = 0; site < state.federation.size(); site++) {
      environment.send(Address.node(site), new Message.Poll());
      environment.send(Address.balancer(site), new Message.Poll());
    }
  }

  public SiteState siteState(int site) {
    return members.state(site);
  }

  /** Whether this job is bound for a cloud, and cannot get its data until a silent site answers. */
  public boolean lacksSource(long serial) {
    return flow.downloads().stalled(serial);
  }

  /** Whether a service has finished a planned stop, and so answers no poll. */
  public boolean hasStopped(Address service) {
    return state.signOffs.complete(service);
  }

  /** Records its own count of messages in the meters. Each tick does so too. */
  public void meterSelf() {
    Usage usage = Usage.of(environment.messagesSent(), Map.of());
    state
        .meters()
        .record(
            Address.BROKER,
            new Reading(environment.incarnation(), environment.now(), usage, 0, null));
  }

  @Override
  public void tick() {
    rosterChanged |= members.tick();
    announceRoster();
    tracker.recoverUnclaimed();
    flow.openPastStranded();
    flow.downloads().tick();
    meterSelf();
  }

  @Override
  public void receive(Address from, Message message) {
    if (message instanceof ToBroker.Progressed progressed) {
      tracker.progressed(from, progressed);
    } else if (message instanceof ToBroker.Ended ended) {
      tracker.ended(from, ended);
    } else if (message instanceof ToBroker.Returned returned) {
      tracker.returned(returned);
    } else if (message instanceof ToBroker.Heartbeat heartbeat) {
      onHeartbeat(from, heartbeat);
    } else if (message instanceof ToBroker.Watching watching) {
      tracker.watching(from, watching);
    } else if (message instanceof ToBroker.SignOff signOff) {
      onSignOff(from, signOff);
    } else if (message instanceof ToBroker.Remark remark) {
      tracker.remark(remark);
    } else if (message instanceof TaskMail mail) {
      mailRouter.relay(from, mail);
    } else if (message instanceof Message.LinkChanged link && link.up()) {
      flow.downloads().heard(from, message);
      boolean node = from.role() == Address.Role.NODE;
      environment.send(from, node ? new ToNode.Drain(state.drained.get(from.site())) : roster());
    } else {
      flow.downloads().heard(from, message);
    }
  }

  private void onHeartbeat(Address service, ToBroker.Heartbeat heartbeat) {
    Reading last = state.meters().account(service).latest();
    if (service.role() == Address.Role.NODE
        && last.incarnation() > 0
        && heartbeat.reading().incarnation() > last.incarnation()) {
      tracker.nodeRestarted(service.site());
    }
    state.meters().record(service, heartbeat.reading());
    for (FencingToken token : heartbeat.holds()) {
      tracker.claim(service, token);
    }
    state.signOffs.heard(service, heartbeat.reading().incarnation());
    if (members.heard(service) && !rosterChanged) {
      // Deferred, because at a start all sites join in one instant.
      rosterChanged = true;
      environment.defer(this::announceRoster);
    }
  }

  private void onSignOff(Address service, ToBroker.SignOff signOff) {
    long incarnation = signOff.reading().incarnation();
    state.meters().record(service, signOff.reading());
    state.signOffs.add(new SignOffs.Entry(service.index(), incarnation, signOff.complete()));
    rosterChanged |= members.heard(service);
    announceRoster();
    environment.send(service, new Message.SignOffAccepted(incarnation, signOff.complete()));
  }

  private void announceRoster() {
    if (!rosterChanged) {
      return;
    }
    rosterChanged = false;
    Message roster = roster();
    for (int site = 0; site < state.federation.size(); site++) {
      environment.send(Address.balancer(site), roster);
    }
    flow.sitesChanged();
  }

  private Message roster() {
    return policyWait == null
        ? new ToBalancer.Roster(members.outOfService(), state.policies, state.epoch)
        : new ToBalancer.Roster(members.outOfService(), policyWait.policies(), policyWait.epoch());
  }
}
