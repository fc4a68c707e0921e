package dev.isobar.core.balancer;

import dev.isobar.core.message.Precedence;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.policy.JobView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a ticket that a policy may see. Printing, comparing or serialising it shows only what
 * {@link JobView} gives. Two views are equal if they are of the same hand-over of one job.
 */
final class TicketView implements JobView {
  /** The values that a view prints and serialises. */
  public record VisibleJob(
      long serial,
      String id,
      JobKind kind,
      long arrival,
      long cores,
      int home,
      long estimate,
      long patience,
      @Nullable String group,
      JobOptions options,
      List<Integer> refusedBy,
      int migrations) {}

  /** Transient, so that serialisers that read private fields skip it too. */
  private final transient Ticket ticket;

  TicketView(Ticket ticket) {
    this.ticket = ticket;
  }

  /** The ticket behind a view that a policy has handed back. */
  static Ticket ticketOf(JobView job) {
    return ((TicketView) job).ticket;
  }

  Ticket ticket() {
    return ticket;
  }

  /** A bean property, without which Jackson would refuse to serialise a view. */
  public VisibleJob getJob() {
    return new VisibleJob(
        serial(),
        id(),
        kind(),
        arrival(),
        cores(),
        home(),
        estimate(),
        patience(),
        group(),
        options(),
        refusedBy(),
        migrations());
  }

  @Override
  public long serial() {
    return ticket.serial();
  }

  @Override
  public String id() {
    return ticket.id();
  }

  @Override
  public JobKind kind() {
    return ticket.kind();
  }

  @Override
  public long arrival() {
    return ticket.job().arrival();
  }

  @Override
  public long cores() {
    return ticket.cores();
  }

  @Override
  public int home() {
    return ticket.home();
  }

  @Override
  public long estimate() {
    return ticket.estimate();
  }

  @Override
  public long patience() {
    return ticket.patience();
  }

  @Override
  public @Nullable String group() {
    return ticket.job().group();
  }

  /** With no lease, which is the length of a call that nobody hangs up. */
  @Override
  public JobOptions options() {
    return ticket.options().withoutLease();
  }

  @Override
  public List<Integer> refusedBy() {
    return ticket.refusedBy();
  }

  @Override
  public int migrations() {
    return ticket.progress().migrations();
  }

  @Override
  public List<Input> inputs() {
    return ticket.inputs();
  }

  @Override
  public @Nullable String workflow() {
    Precedence precedence = ticket.progress().precedence();
    return precedence == null ? null : precedence.workflow();
  }

  @Override
  public long rank() {
    Precedence precedence = ticket.progress().precedence();
    return precedence == null ? estimate() : precedence.rank();
  }

  @Override
  public long readyAt() {
    return ticket.progress().readyAt(ticket.job());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TicketView view && ticket.stamp().equals(view.ticket.stamp());
  }

  @Override
  public int hashCode() {
    return ticket.stamp().hashCode();
  }

  @Override
  public String toString() {
    return getJob().toString();
  }
}
