package dev.isobar.core.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Stamp;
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
final class Custody implements Scheduler.Listener {
  private final Site site;
  private final Environment environment;
  private final Address ownBalancer;
  private final Reporter reporter;
  private final Scheduler scheduler;
  private final Tasks tasks;
  private final SerialTable<Resident> residents = new SerialTable<>();
  private boolean reportJobs;
  private Map<Integer, Long> resultDelays = Map.of();

  Custody(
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

  @Nullable Resident find(long serial) {
    return residents.get(serial);
  }

  /** In the order in which they reached the federation. */
  List<Resident> all() {
    List<Resident> all = residents.entries();
    all.sort(Comparator.comparingLong(Resident::serial));
    return all;
  }

  List<Stamp> stamps() {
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
          .filter(resident -> resident.phase != Resident.Phase.PARTING)
          .forEach(this::showToBalancer);
    }
  }

  /** Runs or queues a job; a call with no room and no patience is blocked. */
  void admit(Ticket ticket, boolean first) {
    Resident resident = enter(ticket, first);
    if (resident == null) {
      return;
    }
    scheduler.settle();
    if (resident.phase != Resident.Phase.QUEUED) {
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
    Resident resident = enter(ticket, false);
    boolean refused = resident != null && resident.phase == Resident.Phase.QUEUED;
    if (resident != null && refused) {
      scheduler.remove(resident);
      forget(resident);
    }
    scheduler.settle();
    return !refused;
  }

  /** Frees a job's cores now, and after {@code delay} lets it go and runs {@code then}. */
  void part(Resident resident, long delay, Consumer<Resident> then) {
    vacate(resident);
    if (delay == 0) {
      forget(resident);
      then.accept(resident);
    } else {
      Consumer<Resident> letGo = this::forget;
      environment.after(delay, resident.whileInPhase(letGo.andThen(then)));
    }
  }

  void stop(Stamp stamp) {
    Resident resident = residents.get(stamp.serial());
    if (resident != null && !resident.ticket.stamp().after(stamp)) {
      vacate(resident);
      forget(resident);
      tellWatcher(resident, JobState.CANCELLED);
      scheduler.settle();
    }
  }

  @Override
  public void started(Resident resident) {
    announce(resident, JobState.RUNNING);
    if (resident.runsCode) {
      tasks.start(resident);
    }
  }

  @Override
  public void finished(Resident resident) {
    finish(resident, JobState.COMPLETED, null);
  }

  private void finish(Resident resident, JobState state, @Nullable String reason) {
    long delay = resultDelays.isEmpty() ? 0 : resultDelays.getOrDefault(resident.ticket.home(), 0L);
    part(resident, delay, done -> end(done, state, reason));
    scheduler.settle();
  }

  @Override
  public void loadChanged() {
    reporter.loadChanged();
  }

  /** Returns null for a ticket that one already here has superseded. */
  private @Nullable Resident enter(Ticket ticket, boolean first) {
    Resident older = residents.get(ticket.serial());
    if (older != null) {
      if (!ticket.stamp().after(older.ticket.stamp())) {
        return null;
      }
      stop(ticket.stamp());
    }
    Resident resident =
        new Resident(ticket, site, environment.now(), tasks.runsCodeOf(ticket), this);
    residents.add(resident);
    scheduler.add(resident, first);
    return resident;
  }

  private void block(Resident call) {
    if (call.phase == Resident.Phase.QUEUED) {
      part(call, 0, blocked -> end(blocked, JobState.BLOCKED, "it found no room in time"));
      scheduler.turnedAway(call);
      scheduler.settle();
    }
  }

  private void vacate(Resident resident) {
    if (resident.phase != Resident.Phase.PARTING) {
      scheduler.remove(resident);
      if (resident.runsCode) {
        tasks.stop(resident);
      }
      if (reportJobs) {
        environment.send(ownBalancer, new ToBalancer.JobGone(resident.serial()));
      }
    }
  }

  private void forget(Resident resident) {
    resident.phase = Resident.Phase.GONE;
    residents.remove(resident);
  }

  private void end(Resident resident, JobState state, @Nullable String reason) {
    environment.send(
        Address.BROKER,
        new ToBroker.Ended(
            resident.ticket.stamp(), state, environment.now(), resident.progress, reason));
    tellWatcher(resident, state);
  }

  private void tellWatcher(Resident resident, JobState state) {
    Ticket ticket = resident.ticket;
    if (ticket.watcher() != Ticket.NO_WATCHER) {
      environment.send(
          Address.balancer(ticket.watcher()), new ToBalancer.PlacedJobEnded(ticket, state));
    }
  }

  private void announce(Resident resident, JobState state) {
    environment.send(
        Address.BROKER,
        new ToBroker.Progressed(
            resident.ticket.stamp(), state, environment.now(), resident.progress));
    if (reportJobs) {
      showToBalancer(resident);
    }
  }

  private void showToBalancer(Resident resident) {
    boolean running = resident.phase == Resident.Phase.RUNNING;
    environment.send(ownBalancer, new ToBalancer.JobHere(resident.ticket, running, resident.since));
  }
}
