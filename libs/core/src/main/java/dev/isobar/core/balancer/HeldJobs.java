package dev.isobar.core.balancer;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.SerialTable;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs in a balancer's hands, and the only ways out of them. */
final class HeldJobs {
  private static final class Held extends SerialTable.Entry {
    final Ticket ticket;
    final long since;
    final long turn;

    Held(Ticket ticket, long since, long turn) {
      super(ticket.serial());
      this.ticket = ticket;
      this.since = since;
      this.turn = turn;
    }
  }

  private final Federation federation;
  private final Environment environment;
  private final PeerView view;
  private final int self;
  private final SerialTable<Held> held = new SerialTable<>();
  private long turns;

  HeldJobs(Federation federation, Environment environment, PeerView view) {
    this.federation = federation;
    this.environment = environment;
    this.view = view;
    this.self = environment.self().site();
  }

  /** No other ticket for the job may be held. */
  void add(Ticket ticket) {
    held.add(new Held(ticket, environment.now(), turns++));
  }

  @Nullable Ticket find(long serial) {
    Held found = held.get(serial);
    return found == null ? null : found.ticket;
  }

  /** Whether this very ticket is still held. */
  boolean has(Ticket ticket) {
    Ticket found = find(ticket.serial());
    return found != null && found.stamp().sameCustody(ticket.stamp());
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  /** In the order in which they came. */
  List<Ticket> all() {
    return held.entries().stream()
        .sorted(Comparator.comparingLong(job -> job.turn))
        .map(job -> job.ticket)
        .toList();
  }

  boolean eligible(Ticket ticket, int site) {
    return view.inService(site)
        && federation.canRun(ticket.job(), ticket.home(), site)
        && (ticket.refusedBy().isEmpty() || !ticket.refusedBy().contains(site));
  }

  int nearestEligible(Ticket ticket) {
    return eligible(ticket, self)
        ? self
        : federation.network().nearest(self, ticket.serial(), site -> eligible(ticket, site));
  }

  /**
   * Sends a job to this site or the nearest eligible one, and returns which, or -1 for the broker.
   */
  int place(Ticket ticket, int wished, boolean onlyIfRoom, boolean watched, boolean counting) {
    int site = eligible(ticket, wished) ? wished : nearestEligible(ticket);
    if (site < 0) {
      giveToBroker(ticket);
      return site;
    }
    Ticket placed = ticket.placed(release(ticket), watched ? self : Ticket.NO_WATCHER);
    if (counting) {
      view.placed(site, placed);
    }
    environment.send(Address.node(site), new ToNode.Place(placed, onlyIfRoom, counting));
    return site;
  }

  void giveToBroker(Ticket ticket) {
    environment.send(
        Address.BROKER, new ToBroker.Returned(ticket.handedOver(release(ticket)), false));
  }

  void block(Ticket call) {
    Progress progress = release(call).afterQueueing(0);
    environment.send(
        Address.BROKER,
        new ToBroker.Ended(
            call.stamp(),
            JobState.BLOCKED,
            environment.now(),
            progress,
            "its balancer held it too long"));
  }

  void drop(Ticket ticket) {
    release(ticket);
  }

  private Progress release(Ticket ticket) {
    Held job = requireNonNull(held.get(ticket.serial()));
    held.remove(job);
    long time = environment.now() - job.since;
    return time == 0 ? ticket.progress() : ticket.progress().afterHolding(time);
  }
}
