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
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The broker's state machine, and the operations that users reach through it. */
public final class Broker implements Machine {
  /**
   * What its host decides.
   *
   * @param window how many batch jobs of one home may be open; further ones wait in the backlog
   * @param heartbeats whether the host ticks the machines
   */
  public record Settings(
      Journal journal, Backlog backlog, int window, Recovery recovery, boolean heartbeats) {}

  private final BrokerState books;
  private final Environment environment;
  private final Settings settings;
  private final Membership members;
  private final TaskPost post;
  private final JobFlow flow;
  private final JobTracker tracker;
  private boolean rosterChanged;

  public Broker(BrokerState books, Environment environment, Settings settings) {
    this.books = books;
    this.environment = environment;
    this.settings = settings;
    this.members =
        new Membership(
            books.federation.size(), books.drained, settings.recovery(), settings.heartbeats());
    this.post = new TaskPost(environment);
    this.flow = new JobFlow(books, environment, members, post, settings);
    this.tracker = new JobTracker(books, environment, members, flow, settings.recovery());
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
    return flow.intake().accept(job);
  }

  /** Cancels a job or hangs up a call. Returns null if it is unknown or has already ended. */
  public @Nullable JobStatus cancel(long serial) {
    JobRecord job = books.open.get(serial);
    if (job == null) {
      return flow.intake().cancelInBacklog(serial);
    }
    flow.charge(job);
    flow.stopHolders(job, FencingToken.last(serial));
    flow.end(job, JobState.CANCELLED, environment.now(), null);
    return job.status();
  }

  /** A drained site gets no new work and gives up its queue; what runs there finishes. */
  public void drain(int site, boolean drained) {
    books.drained.set(site, drained);
    environment.send(Address.node(site), new ToNode.Drain(drained));
    if (members.review(site)) {
      rosterChanged = true;
      announceRoster();
    }
  }

  /** The caller has checked the pair with its catalog. Held jobs pass to the new policy. */
  public void changePolicies(PolicyPair policies) {
    books.policies = policies;
    books.epoch++;
    rosterChanged = true;
    announceRoster();
  }

  /** Asks every service for a heartbeat now, which brings the meters up to date. */
  public void poll() {
    for (int site = 0; site < books.federation.size(); site++) {
      environment.send(Address.node(site), new Message.Poll());
      environment.send(Address.balancer(site), new Message.Poll());
    }
  }

  public SiteState siteState(int site) {
    return members.state(site);
  }

  /** Enters its own count of messages in the books. Each tick does so too. */
  public void meterSelf() {
    Usage usage = Usage.of(environment.messagesSent(), Map.of());
    books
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
      hear(from, heartbeat);
    } else if (message instanceof ToBroker.Remark remark) {
      tracker.remark(remark);
    } else if (message instanceof TaskMail mail) {
      post.relay(from, mail);
    } else if (message instanceof Message.LinkChanged link && link.up()) {
      boolean node = from.role() == Address.Role.NODE;
      environment.send(from, node ? new ToNode.Drain(books.drained.get(from.site())) : roster());
    }
  }

  private void hear(Address service, ToBroker.Heartbeat heartbeat) {
    books.meters().record(service, heartbeat.reading());
    for (FencingToken stamp : heartbeat.holds()) {
      tracker.claim(service, stamp);
    }
    if (members.heard(service) && !rosterChanged) {
      // Deferred, because at a start all sites join in one instant.
      rosterChanged = true;
      environment.defer(this::announceRoster);
    }
  }

  private void announceRoster() {
    if (!rosterChanged) {
      return;
    }
    rosterChanged = false;
    Message roster = roster();
    for (int site = 0; site < books.federation.size(); site++) {
      environment.send(Address.balancer(site), roster);
    }
    flow.sitesChanged();
  }

  private Message roster() {
    return new ToBalancer.Roster(members.outOfService(), books.policies, books.epoch);
  }
}
