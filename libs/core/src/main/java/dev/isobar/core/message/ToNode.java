package dev.isobar.core.message;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.Peers;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Messages to a node. */
public sealed interface ToNode extends Message {
  /**
   * A job from a balancer.
   *
   * @param onlyIfRoom refuse the job unless it can start at once
   * @param counting the sender counts this job against the site until it gets {@code Counted}
   */
  record Place(Ticket ticket, boolean onlyIfRoom, boolean counting) implements ToNode {}

  /** A policy asks this node to move a job. The note is for the job's history. */
  record Move(long serial, int to, @Nullable String note) implements ToNode {}

  /** A job from another node, moved at the request of the policy of site {@code askedBy}. */
  record Migrate(Ticket ticket, int askedBy) implements ToNode {}

  /** A job that this node tried to move away, and that the other node refused. */
  record MigrationRefused(Ticket ticket) implements ToNode {}

  /** A policy asks this node to empty the servers that should sleep. */
  record Consolidate() implements ToNode {}

  /** A policy asks for a report. */
  record Probe() implements ToNode {}

  /** A balancer that may have missed reports asks for one, and does not tell its policy. */
  record Refresh() implements ToNode {}

  /** From the broker: this call has completed. */
  record HangUp(long serial) implements ToNode {}

  record Drain(boolean draining) implements ToNode {}

  /** Every server is to be awake until this time, whatever the policies want. */
  record WakeAll(long until) implements ToNode {}

  /**
   * All that a balancer's policies want of their own node. Each replaces the last.
   *
   * @param resultDelays by the index of a job's home
   */
  record Controls(
      Peers audience,
      boolean reportLoad,
      boolean reportJobs,
      boolean accepting,
      int awakeServers,
      Map<Integer, Long> resultDelays)
      implements ToNode {

    public static Controls initial(Site site) {
      return new Controls(Peers.NONE, false, false, true, site.servers(), Map.of());
    }
  }
}
