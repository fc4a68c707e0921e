package dev.isobar.core.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.SerialTable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The jobs that a node answers for, from arrival to departure, and who hears of each step. */
final class NodeJobs implements Scheduler.Listener {
  private final Site site;
  private final Environment environment;
  private final Address ownBalancer;
  private final Reporter reporter;
  private final Scheduler scheduler;
  private final Tasks tasks;
  private final SerialTable<NodeJob> residents = new SerialTable<>();
  private boolean reportJobs;
  private Map<Integer, Long> resultDelays = Map.of();

  NodeJobs(
      Site site,
      Span measure,
      Environment environment,
      @Nullable TaskRunner runner,
      Reporter reporter) {
    this.site = site;
    this.environment = environment;
    this.ownBalancer = Address.balancer(environment.self().site());
    this.reporter = reporter;
    this.scheduler = new Scheduler(site, measure, environment, this);
    this.tasks = new Tasks(runner, environment, this::finish);
  }

  Tasks tasks() {
    return tasks;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  @Nullable NodeJob find(long serial) {
    return residents.get(serial);
  }

  /** In the order in which they reached the federation. */
  List<NodeJob> all() {
    List<NodeJob> all = residents.entries();
    all.sort(Comparator.comparingLong(NodeJob::serial));
    return all;
  }

  List<FencingToken> stamps() {
    return residents.entries().stream().map(resident -> resident.ticket.stamp()).toList();
  }

  void obey(ToNode.Controls controls) {
    resultDelays = controls.resultDelays();
    if (controls.reportJobs() != reportJobs) {
      reportJobs = controls.reportJobs();
      listJobs();
    }
  }

  /** Tells its balancer of every job afresh, if that is watching. */
  void listJobs() {
    if (reportJobs) {
      environment.send(ownBalancer, new ToBalancer.JobsReset());
      all().stream()
          .filter(resident -> resident.phase != NodeJob.Phase.PARTING)
          .forEach(this::showToBalancer);
    }
  }

  /** Runs or queues a job; a call with no room and no patience is blocked. */
  void admit(Ticket ticket, boolean first) {
    NodeJob resident = enter(ticket, first);
    if (resident == null) {
      return;
    }
    scheduler.settle();
    if (resident.phase != NodeJob.Phase.QUEUED) {
      return;
    }
    resident.announced = true;
    if (resident.call && ticket.patience() == 0) {
      block(resident);
      return;
    }
    announce(resident, JobState.QUEUED);
    if (resident.call) {
      // Deferred, because a call that finds room at the last instant has not waited too long.
      environment.after(
          ticket.patience(), resident.whileInPhase(call -> environment.defer(() -> block(call))));
    }
  }

  /** Runs a job if awake servers have room for it now. Returns false to refuse it. */
  boolean admitIfRoom(Ticket ticket) {
    NodeJob resident = enter(ticket, false);
    boolean refused = resident != null && resident.phase == NodeJob.Phase.QUEUED;
    if (resident != null && refused) {
      scheduler.remove(resident);
      forget(resident);
    }
    scheduler.settle();
    return !refused;
  }

  /** Frees a job's cores now, and after {@code delay} lets it go and runs {@code then}. */
  void part(NodeJob resident, long delay, Consumer<NodeJob> then) {
    vacate(resident);
    if (delay == 0) {
      forget(resident);
      then.accept(resident);
    } else {
      Consumer<NodeJob> letGo = this::forget;
      environment.after(delay, resident.whileInPhase(letGo.andThen(then)));
    }
  }

  void stop(FencingToken stamp) {
    NodeJob resident = residents.get(stamp.serial());
    if (resident != null && !resident.ticket.stamp().after(stamp)) {
      vacate(resident);
      forget(resident);
      tellWatcher(resident, JobState.CANCELLED);
      scheduler.settle();
    }
  }

  @Override
  public void started(NodeJob resident) {
    announce(resident, JobState.RUNNING);
    if (resident.runsCode) {
      tasks.start(resident);
    }
  }

  @Override
  public void finished(NodeJob resident) {
    finish(resident, JobState.COMPLETED, null);
  }

  private void finish(NodeJob resident, JobState state, @Nullable String reason) {
    long delay = resultDelays.isEmpty() ? 0 : resultDelays.getOrDefault(resident.ticket.home(), 0L);
    part(resident, delay, done -> end(done, state, reason));
    scheduler.settle();
  }

  @Override
  public void loadChanged() {
    reporter.loadChanged();
  }

  /** Returns null for a ticket that one already here has superseded. */
  private @Nullable NodeJob enter(Ticket ticket, boolean first) {
    NodeJob older = residents.get(ticket.serial());
    if (older != null) {
      if (!ticket.stamp().after(older.ticket.stamp())) {
        return null;
      }
      stop(ticket.stamp());
    }
    NodeJob resident = new NodeJob(ticket, site, environment.now(), tasks.runsCodeOf(ticket), this);
    residents.add(resident);
    scheduler.add(resident, first);
    return resident;
  }

  private void block(NodeJob call) {
    if (call.phase == NodeJob.Phase.QUEUED) {
      part(call, 0, blocked -> end(blocked, JobState.BLOCKED, "it found no room in time"));
      scheduler.turnedAway(call);
      scheduler.settle();
    }
  }

  private void vacate(NodeJob resident) {
    if (resident.phase != NodeJob.Phase.PARTING) {
      scheduler.remove(resident);
      if (resident.runsCode) {
        tasks.stop(resident);
      }
      if (reportJobs) {
        environment.send(ownBalancer, new ToBalancer.JobGone(resident.serial()));
      }
    }
  }

  private void forget(NodeJob resident) {
    resident.phase = NodeJob.Phase.GONE;
    residents.remove(resident);
  }

  private void end(NodeJob resident, JobState state, @Nullable String reason) {
    environment.send(
        Address.BROKER,
        new ToBroker.Ended(
            resident.ticket.stamp(), state, environment.now(), resident.progress, reason));
    tellWatcher(resident, state);
  }

  private void tellWatcher(NodeJob resident, JobState state) {
    Ticket ticket = resident.ticket;
    if (ticket.watcher() != Ticket.NO_WATCHER) {
      environment.send(
          Address.balancer(ticket.watcher()), new ToBalancer.PlacedJobEnded(ticket, state));
    }
  }

  private void announce(NodeJob resident, JobState state) {
    environment.send(
        Address.BROKER,
        new ToBroker.Progressed(
            resident.ticket.stamp(), state, environment.now(), resident.progress));
    if (reportJobs) {
      showToBalancer(resident);
    }
  }

  private void showToBalancer(NodeJob resident) {
    boolean running = resident.phase == NodeJob.Phase.RUNNING;
    environment.send(ownBalancer, new ToBalancer.JobHere(resident.ticket, running, resident.since));
  }
}
