package dev.isobar.core.message;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job in the hands of one service. Whoever has the newest ticket holds the job.
 *
 * @param watcher the site whose policy wants to hear of its end, or {@link #NO_WATCHER}
 * @param insisted whether it has been refused so often that only a drain may refuse it again
 */
public record Ticket(
    FencingToken stamp,
    Job job,
    int home,
    Progress progress,
    List<Integer> refusedBy,
    int watcher,
    boolean insisted)
    implements JobView {

  public static final int NO_WATCHER = -1;

  /** How long a call may wait for a decision, however little patience it has. */
  private static final long DECISION_ALLOWANCE = Time.SECOND;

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

  public Ticket with(Progress now) {
    return new Ticket(stamp, job, home, now, refusedBy, watcher, insisted);
  }

  /** How long a balancer or the broker may hold a call with this much patience left. */
  public static long holdLimit(long patience) {
    return Math.max(patience, DECISION_ALLOWANCE);
  }

  @Override
  public long serial() {
    return stamp.serial();
  }

  @Override
  public String id() {
    return job.id();
  }

  @Override
  public JobKind kind() {
    return job.kind();
  }

  @Override
  public long arrival() {
    return job.arrival();
  }

  @Override
  public long cores() {
    return job.cores();
  }

  @Override
  public long estimate() {
    return Math.max(0, job.estimate() - progress.done());
  }

  @Override
  public long patience() {
    return Math.max(0, job.patience() - progress.waited());
  }

  @Override
  public @Nullable String group() {
    return job.group();
  }

  @Override
  public JobOptions options() {
    return job.options();
  }

  @Override
  public int migrations() {
    return progress.migrations();
  }
}
