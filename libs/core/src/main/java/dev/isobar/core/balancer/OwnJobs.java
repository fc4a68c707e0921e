package dev.isobar.core.balancer;

import dev.isobar.core.message.Message;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.Federation;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.SiteJob;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A balancer's copy of the list of jobs on its own node. */
final class OwnJobs {
  /** To look at this many jobs costs less than to keep them in groups. */
  private static final int MAX_SCANNED = 128;

  private final Long2ObjectLinkedOpenHashMap<SiteJob> jobs = new Long2ObjectLinkedOpenHashMap<>(2);

  private final Federation federation;
  private final int self;
  private long demand;

  /** Kept only once a policy has asked for them. */
  private @Nullable Long2ObjectLinkedOpenHashMap<SiteJob> running;

  /** Kept only once a policy has searched a long list. */
  private @Nullable MovableJobs movable;

  OwnJobs(Federation federation, int self) {
    this.self = self;
    this.federation = federation;
  }

  /** Returns whether the message was about this list. */
  boolean update(Message message) {
    if (message instanceof ToBalancer.JobHere here) {
      // A site that was full when the job was placed may have room for it later.
      Ticket ticket = here.ticket().withoutRefusals();
      SiteJob job = new SiteJob(viewOf(ticket), here.running(), here.since());
      demand += footprint(job) - footprint(jobs.put(ticket.serial(), job));
      if (running != null && job.running()) {
        running.put(ticket.serial(), job);
      } else if (running != null) {
        running.remove(ticket.serial());
      }
      if (movable != null) {
        movable.put(job);
      }
    } else if (message instanceof ToBalancer.JobGone gone) {
      demand -= footprint(jobs.remove(gone.serial()));
      if (running != null) {
        running.remove(gone.serial());
      }
      if (movable != null) {
        movable.remove(gone.serial());
      }
    } else if (message instanceof ToBalancer.JobsReset) {
      jobs.clear();
      demand = 0;
      running = null;
      movable = null;
    } else {
      return false;
    }
    return true;
  }

  @Nullable SiteJob find(long serial) {
    return jobs.get(serial);
  }

  /** Live and read-only, in the order in which the jobs came. */
  Collection<SiteJob> all() {
    return Collections.unmodifiableCollection(jobs.values());
  }

  /** A copy of those that run. */
  List<SiteJob> running() {
    if (running == null) {
      running = new Long2ObjectLinkedOpenHashMap<>(2);
      for (SiteJob job : jobs.values()) {
        if (job.running()) {
          running.put(job.job().serial(), job);
        }
      }
    }
    return List.copyOf(running.values());
  }

  /** What all of them ask for, in millionths of a core. */
  long demand() {
    return demand;
  }

  private long footprint(@Nullable SiteJob own) {
    return own == null ? 0 : federation.site(self).footprint(own.job().kind(), own.job().cores());
  }

  /** As {@code PolicyContext.visitMovableJobs} describes. */
  void visitMovable(Predicate<SiteJob> visitor) {
    if (movable == null && jobs.size() <= MAX_SCANNED) {
      for (SiteJob job : jobs.values()) {
        if (job.movable()) {
          boolean unused = visitor.test(job);
        }
      }
      return;
    }
    if (movable == null) {
      movable = new MovableJobs(federation);
      jobs.values().forEach(movable::put);
    }
    movable.visit(visitor);
  }

  /** A job keeps its view when it starts, since a policy may compare views by identity. */
  private JobView viewOf(Ticket ticket) {
    JobView view = new TicketView(ticket);
    SiteJob known = jobs.get(ticket.serial());
    return known != null && known.job().equals(view) ? known.job() : view;
  }
}
