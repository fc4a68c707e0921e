package dev.isobar.core.node;

import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.SerialTable;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The state of a job on this node. A job that leaves and comes back gets a new one. */
final class NodeJob extends SerialTable.Entry {
  /** A job's phase only moves down this list. */
  enum Phase {
    /** It waits for data. It counts in the site's demand, but is in no queue. */
    FETCHING,
    QUEUED,
    RUNNING,
    /** It holds no cores, but the node's heartbeats still list it. */
    LEAVING,
    GONE
  }

  final Ticket ticket;
  final boolean call;
  final long footprint;
  final JobOptions options;

  /** Microseconds at speed 1 that it needed when it arrived here. */
  final long remaining;

  /** Its {@link Ticket#work} when it arrived here. */
  final double work;

  /** Whether it ends when its task returns, and not after its duration. */
  final boolean runsCode;

  Progress progress;
  Phase phase = Phase.QUEUED;

  /** When it joined the queue or, once running, when it started. */
  long since;

  /** Whether it could not start on arrival. */
  boolean foundNoRoom;

  /** The server that it holds cores on, or the first of several. */
  int server;

  /** If it spans servers: pairs of server and cores. */
  int @Nullable [] spread;

  /**
   * The value of {@link BatchCores#workClock} when it started, plus what its pauses have cost it.
   */
  double startMark;

  /**
   * The end of its last pause for a move between this site's servers, and the sum of those pauses.
   */
  long pausedUntil = Time.UNSET;

  long pauses;

  /** Whether it holds cores that it does not use yet. */
  boolean paused;

  NodeJob(Ticket ticket, Site site, long now, boolean runsCode) {
    super(ticket.serial());
    this.work = ticket.work();
    this.options = ticket.options();
    this.remaining =
        runsCode || ticket.job().openEnded()
            ? Time.LIMIT
            : Math.max(0, ticket.job().duration() - ticket.progress().done());
    this.runsCode = runsCode;
    this.ticket = ticket;
    this.call = ticket.call();
    this.footprint = site.footprint(ticket.kind(), ticket.cores());
    this.progress = ticket.progress();
    this.since = now;
  }

  int gpus() {
    return options.gpus();
  }

  int wholeCores() {
    return (int) (footprint / Cores.ONE);
  }

  /** Gives each server of a running batch job, and the whole cores that it holds there. */
  void forEachServer(BiConsumer<Integer, Integer> action) {
    if (spread == null) {
      action.accept(server, wholeCores());
      return;
    }
    for (int i = 0; i < spread.length; i += 2) {
      action.accept(spread[i], spread[i + 1]);
    }
  }
}
