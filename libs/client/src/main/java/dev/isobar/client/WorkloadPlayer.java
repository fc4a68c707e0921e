package dev.isobar.client;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.scenario.JobStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends a workload's jobs to a broker, each at its arrival in the broker's model time. Jobs that
 * are due together go in one batch, and their ids make it safe to send one again.
 */
public final class WorkloadPlayer {
  private static final int MAX_PER_BATCH = 1000;

  /** The broker's limit. A workflow is split only there, as its ranks come from one batch. */
  private static final int MAX_WITH_WORKFLOW = 10_000;

  /** Keeps a batch of jobs with long lists below the broker's limits. */
  private static final int MAX_ENTRIES_PER_BATCH = 20_000;

  private final BrokerClient broker;
  private final Federation federation;
  private final TimeSource clock;
  private final long zero;
  private final TimeSource.Hold due;
  private final AtomicLong sent = new AtomicLong();

  /**
   * The workload's time 0 is {@code zero} on the broker's clock. A clock that waits for the machine
   * waits there until {@link #play} is called.
   */
  public WorkloadPlayer(BrokerClient broker, Federation federation, TimeSource clock, long zero) {
    this.broker = broker;
    this.federation = federation;
    this.clock = clock;
    this.zero = zero;
    this.due = clock.hold();
    due.at(zero);
  }

  /** How many jobs the broker has confirmed so far. */
  public long sent() {
    return sent.get();
  }

  /** Returns when the broker has the last job. Call it once. */
  public void play(Playback playback) throws IOException, InterruptedException {
    try (due;
        JobStream jobs = playback.workload().open(playback.seed())) {
      Job next = jobs.next();
      while (next != null) {
        due.at(zero + next.arrival());
        waitUntil(zero + next.arrival());
        long now = Math.max(next.arrival(), clock.now() - zero);
        List<JobRequest> batch = new ArrayList<>();
        int entries = 0;
        Workflow last = null;
        while (next != null
            && next.arrival() <= now
            && hasRoom(
                batch.size(), entries, last != null && last.equals(next.options().workflow()))) {
          batch.add(JobRequest.of(playback.renamed(next), federation));
          entries +=
              next.options().talksTo().size()
                  + next.options().requires().size()
                  + next.options().after().size();
          last = next.options().workflow();
          next = jobs.next();
        }
        // Time must go on while the broker is away or full, or it would stay so.
        broker.submit(batch, () -> due.at(Time.NEVER));
        sent.addAndGet(batch.size());
      }
    }
  }

  private static boolean hasRoom(int jobs, int entries, boolean sameWorkflow) {
    return jobs < (sameWorkflow ? MAX_WITH_WORKFLOW : MAX_PER_BATCH)
        && entries < MAX_ENTRIES_PER_BATCH;
  }

  /** Parks, because {@code Thread.sleep} rounds up to milliseconds, which speed multiplies. */
  private void waitUntil(long time) throws InterruptedException {
    do {
      LockSupport.parkNanos(clock.nanosUntil(time));
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    } while (clock.nanosUntil(time) > 0);
  }
}
