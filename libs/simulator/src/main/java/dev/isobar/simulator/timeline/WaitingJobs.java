package dev.isobar.simulator.timeline;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.JobState;
import dev.isobar.simulator.timeline.Intervals.Quantity;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows each open job through the broker's journal, and counts it where it waits, once the jobs
 * that it is after have completed.
 */
final class WaitingJobs {
  /** Since when a job waits at a site; {@code count} is null while it runs. */
  private record Stay(@Nullable Quantity count, int site, long since) {}

  private final Intervals intervals;
  private final int sites;
  private final Long2ObjectOpenHashMap<Stay> open = new Long2ObjectOpenHashMap<>();

  WaitingJobs(Intervals intervals, int sites) {
    this.intervals = intervals;
    this.sites = sites;
  }

  void changed(JobStatus job) {
    if (job.progress().awaitsOthers()) {
      return;
    }
    long serial = job.stamp().serial();
    Stay stay = open.get(serial);
    if (stay == null) {
      stay = new Stay(Quantity.WAITING, job.home(), job.progress().readyAt(job.job()));
      intervals.step(job.home(), Quantity.WAITING, stay.since(), 1);
    }
    boolean started = job.progress().started();
    if (started && stay.count() == Quantity.WAITING) {
      stay = move(stay, null, stay.site(), job.progress().startedAt());
    }
    Quantity count =
        job.state().isEnd() || job.state() == JobState.RUNNING
            ? null
            : started ? Quantity.INTERRUPTED : Quantity.WAITING;
    int site = job.site() >= 0 && job.site() < sites ? job.site() : job.home();
    if (count != stay.count() || site != stay.site()) {
      stay = move(stay, count, site, Math.max(stay.since(), job.changedAt()));
    }
    if (job.state().isEnd()) {
      open.remove(serial);
    } else {
      open.put(serial, stay);
    }
  }

  private Stay move(Stay from, @Nullable Quantity count, int site, long time) {
    if (from.count() != null) {
      intervals.step(from.site(), from.count(), time, -1);
    }
    if (count != null) {
      intervals.step(site, count, time, 1);
    }
    return new Stay(count, site, time);
  }
}
