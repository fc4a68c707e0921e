package dev.isobar.bridge.episode;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.HashMap;
import java.util.Map;

/**
 * How long the measured jobs that have not ended have waited so far. The result counts a wait only
 * at the job's end, and an agent that paid that late would learn to put every job off.
 */
final class OpenWaits {
  /** A job's wait at time t is {@code offset}, plus t while it is still waiting. */
  private record Wait(long offset, boolean waiting) {}

  private final Span measure;
  private final Map<Long, Wait> bySerial = new HashMap<>();

  // This sum and the product with the time may overflow, but their total is right.
  private long offsets;
  private long waiting;

  OpenWaits(Span measure) {
    this.measure = measure;
  }

  void changed(JobStatus job) {
    long arrival = job.job().arrival();
    if (!measure.contains(arrival) || job.progress().awaitsOthers()) {
      return;
    }
    Wait before;
    if (job.state().isEnd()) {
      before = bySerial.remove(job.stamp().serial());
    } else {
      Progress progress = job.progress();
      boolean queues = !progress.started() && !progress.transferring();
      long until = progress.started() ? progress.startedAt() : queues ? 0 : job.changedAt();
      Wait wait =
          new Wait(
              until - progress.transfersOrNone().beforeStart() - progress.readyAt(job.job()),
              queues);
      before = bySerial.put(job.stamp().serial(), wait);
      count(wait, 1);
    }
    if (before != null) {
      count(before, -1);
    }
  }

  double seconds(long now) {
    return Time.toSeconds(offsets + waiting * now);
  }

  private void count(Wait wait, int sign) {
    offsets += sign * wait.offset();
    waiting += wait.waiting() ? sign : 0;
  }
}
