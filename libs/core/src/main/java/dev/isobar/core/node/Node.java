package dev.isobar.core.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.SiteMachine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One site's node. It has the last word on what runs there. */
public final class Node extends SiteMachine {
  private final Federation federation;
  private final int index;
  private final Site site;
  private final Reporter reporter;
  private final NodeJobs custody;
  private final Scheduler scheduler;
  private final Tasks tasks;
  private ToNode.Controls controls;
  private boolean draining;

  /** A node on which every job runs by its duration. */
  public Node(Federation federation, Environment environment, ReportChannel reports) {
    this(federation, environment, reports, null);
  }

  /** A node on which a job that names a task runs that code. */
  public Node(
      Federation federation,
      Environment environment,
      ReportChannel reports,
      @Nullable TaskRunner runner) {
    super(environment);
    this.federation = federation;
    this.index = environment.self().site();
    this.site = federation.site(index);
    this.controls = ToNode.Controls.initial(site);
    this.reporter = new Reporter(federation, environment, reports, this::load);
    this.custody = new NodeJobs(site, federation.rules().measure(), environment, runner, reporter);
    this.scheduler = custody.scheduler();
    this.tasks = custody.tasks();
  }

  @Override
  public void start() {
    // Its balancer learns of a restart from any message, and then sends its controls again.
    environment.send(Address.balancer(index), new Message.Ping());
  }

  @Override
  public void tick() {
    super.tick();
    tasks.tick();
  }

  /** The site's true load now. */
  public LoadReport load() {
    return scheduler.report(index, controls.accepting());
  }

  public double watts() {
    return scheduler.watts();
  }

  @Override
  public Reading reading() {
    Usage usage = scheduler.usage(environment.messagesSent());
    return new Reading(environment.incarnation(), environment.now(), usage, watts(), load());
  }

  @Override
  public List<FencingToken> holds() {
    return custody.stamps();
  }

  @Override
  protected void stop(FencingToken stamp) {
    custody.stop(stamp);
  }

  @Override
  protected void handle(Address from, Message message) {
    if (message instanceof ToNode.Place place) {
      place(from, place);
    } else if (message instanceof ToNode.Controls wished) {
      obey(wished);
    } else if (message instanceof ToNode.Probe) {
      reporter.answer(from, true);
    } else if (message instanceof ToNode.Refresh) {
      reporter.answer(from, false);
    } else if (message instanceof ToNode.Move move) {
      emigrate(from, move);
    } else if (message instanceof ToNode.Migrate migrate) {
      immigrate(from, migrate);
    } else if (message instanceof ToNode.MigrationRefused refused) {
      takeBack(refused.ticket());
    } else if (message instanceof TaskMail mail) {
      tasks.deliver(mail);
    } else if (message instanceof ToNode.Drain drain) {
      drain(drain.draining());
    } else if (message instanceof Message.LinkChanged link
        && link.up()
        && from.equals(Address.balancer(index))) {
      custody.listJobs();
    }
  }

  private void place(Address balancer, ToNode.Place place) {
    Ticket ticket = place.ticket();
    if (place.counting()) {
      reporter.placed(
          balancer.site(), site.footprint(ticket.kind(), ticket.cores()), ticket.work());
      reporter.loadChanged();
    }
    boolean taken = welcomes(ticket, balancer.site() == index || ticket.insisted());
    if (taken && place.onlyIfRoom() && !ticket.insisted()) {
      taken = custody.admitIfRoom(ticket);
    } else if (taken) {
      custody.admit(ticket, false);
    }
    if (!taken) {
      environment.send(balancer, new ToBalancer.Refused(ticket.refused(index)));
    }
  }

  private boolean welcomes(Ticket ticket, boolean whateverThePolicy) {
    return !draining
        && (whateverThePolicy || controls.accepting())
        && federation.canRun(ticket.job(), ticket.home(), index)
        && tasks.canResume(ticket);
  }

  private void emigrate(Address asker, ToNode.Move move) {
    NodeJob resident = custody.find(move.serial());
    Message failed = new ToBalancer.MoveOutcome(move.serial(), index, move.to(), false);
    if (resident == null || !mayMove(resident, move.to())) {
      environment.send(asker, failed);
      return;
    }
    tasks.prepareToMove(
        resident,
        ready -> {
          if (ready) {
            sendAway(resident, move.to(), asker.site());
          } else {
            environment.send(asker, failed);
          }
        });
  }

  private void sendAway(NodeJob resident, int to, int askedBy) {
    long pause = resident.phase == NodeJob.Phase.RUNNING ? federation.rules().migrationTime() : 0;
    custody.part(
        resident,
        pause,
        leaving ->
            environment.send(
                Address.node(to),
                new ToNode.Migrate(leaving.ticket.handedOver(leaving.progress), askedBy)));
    scheduler.settle();
  }

  private boolean mayMove(NodeJob resident, int to) {
    boolean movable =
        resident.phase == NodeJob.Phase.QUEUED
            || (resident.phase == NodeJob.Phase.RUNNING && !resident.call);
    return movable
        && to != index
        && federation.canRun(resident.ticket.job(), resident.ticket.home(), to);
  }

  private void immigrate(Address source, ToNode.Migrate migrate) {
    Ticket ticket = migrate.ticket();
    boolean taken = welcomes(ticket, migrate.askedBy() == index);
    if (taken) {
      custody.admit(ticket.with(ticket.progress().afterMigrating()), false);
    } else {
      environment.send(source, new ToNode.MigrationRefused(ticket.handedOver(ticket.progress())));
    }
    environment.send(
        Address.balancer(migrate.askedBy()),
        new ToBalancer.MoveOutcome(ticket.serial(), source.site(), index, taken));
  }

  private void takeBack(Ticket ticket) {
    if (draining) {
      giveToBroker(ticket, ticket.progress());
    } else {
      // Only a job that has run goes first; otherwise a failed move would be a way to jump the
      // queue.
      custody.admit(ticket, ticket.progress().started());
    }
  }

  private void drain(boolean nowDraining) {
    draining = nowDraining;
    if (!draining) {
      return;
    }
    for (NodeJob resident : custody.all()) {
      if (resident.phase == NodeJob.Phase.QUEUED) {
        evict(resident);
      } else if (resident.phase == NodeJob.Phase.RUNNING
          && resident.runsCode
          && !resident.needs.pinned()) {
        // Nobody knows when real code will end, so a drain cannot wait for it.
        tasks.prepareToMove(
            resident,
            ready -> {
              if (ready) {
                resident.progress = resident.progress.afterMigrating();
                evict(resident);
                scheduler.settle();
              }
            });
      }
    }
    scheduler.settle();
  }

  private void evict(NodeJob resident) {
    custody.part(resident, 0, leaving -> giveToBroker(leaving.ticket, leaving.progress));
  }

  private void giveToBroker(Ticket ticket, Progress progress) {
    environment.send(Address.BROKER, new ToBroker.Returned(ticket.handedOver(progress), true));
  }

  private void obey(ToNode.Controls wished) {
    ToNode.Controls before = controls;
    controls = wished;
    custody.obey(wished);
    if (reporter.obey(wished) || wished.accepting() != before.accepting()) {
      reporter.loadChanged();
    }
    if (wished.awakeServers() != before.awakeServers()) {
      scheduler.keepAwake(wished.awakeServers());
      scheduler.settle();
    }
  }
}
