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
import dev.isobar.core.transfer.Downloads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One site's node. It decides what runs there, and may refuse a job that a balancer sends. */
public final class Node extends SiteMachine {
  private final Federation federation;
  private final int index;
  private final Site site;
  private final LoadReporter reporter;
  private final NodeJobs jobs;
  private final Scheduler scheduler;
  private final Tasks tasks;
  private final Downloads downloads;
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
    this.reporter = new LoadReporter(federation, environment, reports, this::load);
    this.downloads = new Downloads(federation, environment);
    this.jobs =
        new NodeJobs(site, federation.rules().measure(), environment, runner, reporter, downloads);
    this.scheduler = jobs.scheduler();
    this.tasks = jobs.tasks();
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
    downloads.tick();
  }

  /** Call it before the node has jobs. The observer is told the present state at once. */
  public void observe(SiteObserver observer) {
    scheduler.observe(index, observer);
  }

  /** The site's true load now. */
  public LoadReport load() {
    return scheduler.report(index, controls.accepting());
  }

  public NodeState state() {
    return NodeState.of(environment.now(), scheduler.serverStates(), jobs.all());
  }

  /** Whether it holds this job, and cannot get its data until a silent site answers. */
  public boolean lacksSource(long serial) {
    return downloads.stalled(serial);
  }

  public double watts() {
    return scheduler.watts();
  }

  @Override
  public Reading reading() {
    Usage usage = scheduler.usage(environment.messagesSent());
    return new Reading(
        environment.incarnation(), environment.now(), usage, watts(), load(), scheduler.held());
  }

  @Override
  public List<FencingToken> holds() {
    return jobs.stamps();
  }

  @Override
  protected void handOver() {
    drain(true);
  }

  @Override
  protected void endGrace() {
    jobs.dropCalls("its site was stopped before it ended");
  }

  @Override
  protected void stop(FencingToken stamp) {
    jobs.stop(stamp);
  }

  @Override
  protected void handle(Address from, Message message) {
    if (message instanceof ToNode.Place place) {
      place(from, place);
    } else if (message instanceof ToNode.HangUp hangUp) {
      jobs.hangUp(hangUp.serial());
    } else if (message instanceof ToNode.Controls requested) {
      apply(requested);
    } else if (message instanceof ToNode.Probe) {
      reporter.answer(from, true);
    } else if (message instanceof ToNode.Refresh) {
      reporter.answer(from, false);
    } else if (message instanceof ToNode.Move move) {
      moveOut(from, move);
    } else if (message instanceof ToNode.Consolidate) {
      scheduler.consolidate(jobs.all(), federation.rules().migrationTime());
    } else if (message instanceof ToNode.Migrate migrate) {
      moveIn(from, migrate);
    } else if (message instanceof ToNode.MigrationRefused refused) {
      takeBack(refused.ticket());
    } else if (message instanceof TaskMail mail) {
      tasks.deliver(mail);
    } else if (message instanceof ToNode.Drain drain) {
      drain(drain.draining());
    } else if (message instanceof ToNode.WakeAll wake) {
      scheduler.wakeAll(wake.until());
    } else if (message instanceof Message.LinkChanged link
        && link.up()
        && from.equals(Address.balancer(index))) {
      jobs.listJobs();
    } else if (message instanceof Message.SourceCheck check) {
      environment.send(from, new Message.SourceAnswer(check.askedAt()));
    } else {
      downloads.heard(from, message);
    }
  }

  private void place(Address balancer, ToNode.Place place) {
    Ticket ticket = place.ticket();
    if (place.counting()) {
      reporter.placed(
          balancer.site(),
          site.footprint(ticket.kind(), ticket.cores()),
          ticket.work(),
          ticket.options().gpus());
      reporter.loadChanged();
    }
    boolean taken = accepts(ticket, balancer.site() == index || ticket.insisted());
    boolean onlyIfRoom = place.onlyIfRoom() && !ticket.insisted();
    if (taken && lacksData(ticket)) {
      taken = !onlyIfRoom || hasRoomToSpare(ticket);
      if (taken) {
        fetch(ticket, balancer);
      }
    } else if (taken && onlyIfRoom) {
      taken = jobs.admitIfRoom(ticket);
    } else if (taken) {
      jobs.admit(ticket, false);
    }
    if (!taken) {
      environment.send(balancer, new ToBalancer.Refused(ticket.refused(index)));
    }
  }

  private boolean lacksData(Ticket ticket) {
    return downloads.needed(ticket.job(), ticket.home(), ticket.progress(), index);
  }

  /** Whether awake servers have cores for the job beside all that the site has taken on. */
  private boolean hasRoomToSpare(Ticket ticket) {
    LoadReport load = load();
    return load.demand() + ticket.cores() <= load.awakeServers() * site.serverCapacity();
  }

  private void fetch(Ticket ticket, Address sender) {
    jobs.admitAfterFetching(ticket, sender.delayTo(environment.self(), federation.network()));
  }

  /** Notes that a job which is about to leave takes its memory along, and no longer its inputs. */
  private void packMemory(NodeJob job) {
    if (job.phase == NodeJob.Phase.RUNNING && federation.network().limited()) {
      job.progress = job.progress.withTransfers(job.progress.transfersOrNone().ranAt(index));
    }
  }

  private boolean accepts(Ticket ticket, boolean ignorePolicy) {
    return !draining
        && (ignorePolicy || controls.accepting())
        && federation.canRun(ticket.job(), ticket.home(), index)
        && tasks.canResume(ticket);
  }

  private void moveOut(Address requester, ToNode.Move move) {
    NodeJob job = jobs.find(move.serial());
    Message failed = new ToBalancer.MoveOutcome(move.serial(), index, move.to(), false);
    if (job == null || !mayMove(job, move.to())) {
      environment.send(requester, failed);
      return;
    }
    tasks.prepareToMove(
        job,
        ready -> {
          if (ready) {
            job.progress = job.progress.withNote(move.note());
            sendAway(job, move.to(), requester.site());
          } else {
            environment.send(requester, failed);
          }
        });
  }

  private void sendAway(NodeJob job, int to, int askedBy) {
    long pause = job.phase == NodeJob.Phase.RUNNING ? federation.rules().migrationTime() : 0;
    packMemory(job);
    jobs.remove(
        job,
        pause,
        leaving ->
            environment.send(
                Address.node(to),
                new ToNode.Migrate(leaving.ticket.handedOver(leaving.progress), askedBy)));
  }

  private boolean mayMove(NodeJob job, int to) {
    // Else two sites could send a job back and forth for ever, each the moment that it lands.
    boolean justLanded = job.progress.migrations() > 0 && job.since == environment.now();
    boolean movable =
        job.phase == NodeJob.Phase.QUEUED
            || (job.phase == NodeJob.Phase.RUNNING && !job.call && !justLanded);
    return movable && to != index && federation.canRun(job.ticket.job(), job.ticket.home(), to);
  }

  private void moveIn(Address source, ToNode.Migrate migrate) {
    Ticket ticket = migrate.ticket();
    boolean taken = accepts(ticket, migrate.askedBy() == index);
    if (taken) {
      Ticket moved = ticket.with(ticket.progress().afterMigrating());
      if (lacksData(moved)) {
        fetch(moved, source);
      } else {
        jobs.admit(moved, false);
      }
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
      jobs.admit(ticket, ticket.progress().started());
    }
  }

  private void drain(boolean nowDraining) {
    draining = nowDraining || signingOff();
    if (!draining) {
      return;
    }
    jobs.removeQueued(this::giveToBroker);
    for (NodeJob job : jobs.all()) {
      // Nobody knows when real code will end, so a drain cannot wait for it. A stop waits for no
      // batch job: even a pinned one leaves with its progress, to wait for this site's return.
      boolean leaves = signingOff() ? !job.call : job.runsCode && !job.options.pinned();
      if (job.phase == NodeJob.Phase.RUNNING && leaves) {
        tasks.prepareToMove(
            job,
            ready -> {
              if (ready) {
                job.progress = job.options.pinned() ? job.progress : job.progress.afterMigrating();
                packMemory(job);
                jobs.remove(job, 0, this::giveToBroker);
              }
            });
      }
    }
  }

  private void giveToBroker(NodeJob job) {
    giveToBroker(job.ticket, job.progress);
  }

  private void giveToBroker(Ticket ticket, Progress progress) {
    environment.send(Address.BROKER, new ToBroker.Returned(ticket.handedOver(progress), true));
  }

  private void apply(ToNode.Controls requested) {
    ToNode.Controls before = controls;
    controls = requested;
    jobs.apply(requested);
    if (reporter.apply(requested) || requested.accepting() != before.accepting()) {
      reporter.loadChanged();
    }
    if (requested.awakeServers() != before.awakeServers()) {
      scheduler.keepAwake(requested.awakeServers());
    }
  }
}
