package dev.isobar.core.message;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;

/**
 * A job as it passes between services. The one with the newest ticket holds the job. It includes
 * the true duration, so a policy is never given one.
 *
 * @param watcher the site whose policy is told of its end, or {@link #NO_WATCHER}
 * @param insisted whether it has been refused so often that only a drain may refuse it again
 */
public record Ticket(
    FencingToken stamp,
    Job job,
    int home,
    Progress progress,
    List<Integer> refusedBy,
    int watcher,
    boolean insisted) {

  public static final int NO_WATCHER = -1;

  /** How long a call may wait for a decision, however little patience it has. */
  static final long DECISION_ALLOWANCE = Time.SECOND;

  public Ticket handedOver(Progress now) {
    return new Ticket(stamp.handedOver(), job, home, now, refusedBy, watcher, insisted);
  }

  public Ticket placed(Progress now, int newWatcher) {
    return new Ticket(stamp.handedOver(), job, home, now, refusedBy, newWatcher, insisted);
  }

  public Ticket refused(int site) {
    List<Integer> sites = new ArrayList<>(refusedBy);
    sites.add(site);
    return new Ticket(
        stamp.handedOver(), job, home, progress, List.copyOf(sites), watcher, insisted);
  }

  /** This ticket as if no site had refused the job. */
  public Ticket withoutRefusals() {
    return refusedBy.isEmpty()
        ? this
        : new Ticket(stamp, job, home, progress, List.of(), watcher, insisted);
  }

  public Ticket with(Progress now) {
    return new Ticket(stamp, job, home, now, refusedBy, watcher, insisted);
  }

  /** How long a balancer or the broker may hold a call with this much patience left. */
  public static long holdLimit(long patience) {
    return Math.max(patience, DECISION_ALLOWANCE);
  }

  public long serial() {
    return stamp.serial();
  }

  public String id() {
    return job.id();
  }

  public JobKind kind() {
    return job.kind();
  }

  public long cores() {
    return job.cores();
  }

  /** The estimated time that a batch job still needs at speed 1. */
  public long estimate() {
    return Math.max(0, job.estimate() - progress.done());
  }

  /** How much longer a call may queue. */
  public long patience() {
    return Math.max(0, job.patience() - progress.waited());
  }

  public boolean call() {
    return job.kind() == JobKind.VOIP;
  }

  /** {@link #estimate} times cores, in seconds of a speed-1 core. */
  public double work() {
    return Time.toSeconds(estimate()) * Cores.toCores(cores());
  }

  /** What must reach the job's next site before it starts there. */
  public List<Input> inputs() {
    return progress.transfersOrNone().inputs(job, home);
  }

  /** Like {@link #inputs}, and empty for the site that has fetched them already. */
  public List<Input> missingAt(int site) {
    return progress.transfersOrNone().missingAt(site, job, home);
  }

  public JobOptions options() {
    return job.options();
  }
}
