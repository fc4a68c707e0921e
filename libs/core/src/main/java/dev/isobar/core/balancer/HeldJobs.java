package dev.isobar.core.balancer;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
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

/** The jobs that a balancer holds, and each way in which one leaves. */
final class HeldJobs {
  private static final class Held extends SerialTable.Entry {
    final TicketView view;
    final long since;
    final long order;

    Held(TicketView view, long since, long order) {
      super(view.serial());
      this.view = view;
      this.since = since;
      this.order = order;
    }
  }

  private final Federation federation;
  private final Environment environment;
  private final PeerView view;
  private final int self;
  private final SerialTable<Held> held = new SerialTable<>();
  private long nextOrder;

  HeldJobs(Federation federation, Environment environment, PeerView view) {
    this.federation = federation;
    this.environment = environment;
    this.view = view;
    this.self = environment.self().site();
  }

  /** Returns the one view that policies get of this ticket. No other for the job may be held. */
  TicketView add(Ticket ticket) {
    TicketView job = new TicketView(ticket);
    held.add(new Held(job, environment.now(), nextOrder++));
    return job;
  }

  @Nullable TicketView find(long serial) {
    Held found = held.get(serial);
    return found == null ? null : found.view;
  }

  /** Whether the job is still held under the same ticket. */
  boolean has(TicketView job) {
    TicketView found = find(job.serial());
    return found != null && found.ticket().stamp().sameAs(job.ticket().stamp());
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  /** In the order in which they came. */
  List<TicketView> all() {
    if (held.isEmpty()) {
      return List.of();
    }
    return held.entries().stream()
        .sorted(Comparator.comparingLong(job -> job.order))
        .map(job -> job.view)
        .toList();
  }

  List<FencingToken> stamps() {
    return held.map(job -> job.view.ticket().stamp());
  }

  boolean eligible(Ticket ticket, int site) {
    return view.inService(site)
        && federation.canRun(ticket.job(), ticket.home(), site)
        && (ticket.refusedBy().isEmpty() || !ticket.refusedBy().contains(site));
  }

  boolean eligibleAnywhere(Ticket ticket) {
    return view.allInService()
        && federation.fitsAnywhere(ticket.job())
        && ticket.refusedBy().isEmpty();
  }

  int nearestEligible(Ticket ticket) {
    return eligible(ticket, self)
        ? self
        : federation.network().nearest(self, ticket.serial(), site -> eligible(ticket, site));
  }

  /**
   * Sends a job to this site or the nearest eligible one, and returns which, or -1 for the broker.
   */
  int place(
      Ticket ticket,
      int requested,
      boolean onlyIfRoom,
      boolean watched,
      boolean counting,
      @Nullable DecisionRecorder recorder) {
    int site = eligible(ticket, requested) ? requested : nearestEligible(ticket);
    if (site < 0) {
      giveToBroker(ticket);
      return site;
    }
    String note = recorder == null ? null : recorder.noteToKeep(requested, site);
    Ticket placed =
        ticket.placed(release(ticket).withNote(note), watched ? self : Ticket.NO_WATCHER);
    if (counting) {
      view.placed(site, placed);
    }
    environment.send(Address.node(site), new ToNode.Place(placed, onlyIfRoom, counting));
    return site;
  }

  /** Places a job without a policy: on this site, or the nearest eligible one. */
  void placeNearby(Ticket ticket) {
    place(ticket, self, false, false, false, null);
  }

  void giveToBroker(Ticket ticket) {
    environment.send(
        Address.BROKER, new ToBroker.Returned(ticket.handedOver(release(ticket)), false));
  }

  /** Like {@link #giveToBroker}, for a job that another balancer can place at once. */
  void handOver(Ticket ticket) {
    environment.send(
        Address.BROKER, new ToBroker.Returned(ticket.handedOver(release(ticket)), true));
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
