package dev.isobar.core.node;

import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.SerialTable;
import dev.isobar.core.runtime.Timer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One stay of a job on this node. A job that comes back is a new resident. It is also the timer
 * that ends its run.
 */
final class NodeJob extends SerialTable.Entry implements Timer {
  enum Phase {
    QUEUED,
    RUNNING,
    /** It holds no cores, but the node still answers for it. */
    PARTING,
    GONE
  }

  final Ticket ticket;
  final boolean call;
  final long footprint;

  final JobOptions needs;

  /** Microseconds at speed 1 that it needed when it came. */
  final long remaining;

  /** Its {@link Ticket#work} when it came. */
  final double work;

  /** Whether it ends when its task returns, and not after its duration. */
  final boolean runsCode;

  Progress progress;
  Phase phase = Phase.QUEUED;
  long since;

  /** Whether the broker has been told that it queues. */
  boolean announced;

  /** The server that it holds cores on, or the first of several. */
  int server;

  /** If it spans servers: pairs of server and cores. */
  int @Nullable [] spread;

  /** The work clock's reading when it started. */
  double startMark;

  @Nullable NodeJob previous;
  @Nullable NodeJob next;

  /** Its place in the backfilling index. */
  int slot;

  private final Scheduler.Listener listener;

  NodeJob(Ticket ticket, Site site, long now, boolean runsCode, Scheduler.Listener listener) {
    super(ticket.serial());
    this.listener = listener;
    this.work = ticket.work();
    this.needs = ticket.options();
    this.remaining =
        runsCode ? Time.LIMIT : Math.max(0, ticket.job().duration() - ticket.progress().done());
    this.runsCode = runsCode;
    this.ticket = ticket;
    this.call = ticket.call();
    this.footprint = site.footprint(ticket.kind(), ticket.cores());
    this.progress = ticket.progress();
    this.since = now;
  }

  @Override
  public void ring() {
    listener.finished(this);
  }

  @Override
  public boolean obsolete() {
    return phase != Phase.RUNNING;
  }

  int wholeCores() {
    return (int) (footprint / Cores.ONE);
  }

  /** A timer that rings only if this resident is still in its present phase. */
  Timer whileInPhase(Consumer<NodeJob> action) {
    return new PhaseTimer(this, phase, action);
  }

  private record PhaseTimer(NodeJob resident, Phase phase, Consumer<NodeJob> action)
      implements Timer {
    @Override
    public void ring() {
      action.accept(resident);
    }

    @Override
    public boolean obsolete() {
      return resident.phase != phase;
    }
  }
}
