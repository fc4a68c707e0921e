package dev.isobar.client;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Workload;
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

  /** Keeps a batch of jobs with long lists below the broker's limits. */
  private static final int MAX_ENTRIES_PER_BATCH = 20_000;

  private final BrokerClient broker;
  private final Federation federation;
  private final String idPrefix;
  private final AtomicLong sent = new AtomicLong();

  /** The prefix goes before each id, those in {@code talksTo} too. */
  public WorkloadPlayer(BrokerClient broker, Federation federation, String idPrefix) {
    this.broker = broker;
    this.federation = federation;
    this.idPrefix = idPrefix;
  }

  /** A prefix that no earlier run has used. */
  public static String freshPrefix() {
    return Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) + ".";
  }

  /** How many jobs the broker has confirmed so far. */
  public long sent() {
    return sent.get();
  }

  /** Plays the workload from now, and returns when the broker has its last job. */
  public void play(Workload workload, long seed) throws IOException, InterruptedException {
    ModelClock clock = broker.federation().clock();
    play(workload, seed, clock, clock.now());
  }

  /** The same, with the workload's time 0 at model time {@code zero} of the broker's clock. */
  public void play(Workload workload, long seed, ModelClock clock, long zero)
      throws IOException, InterruptedException {
    try (JobStream jobs = workload.open(seed)) {
      Job next = jobs.next();
      while (next != null) {
        waitUntil(clock, zero + next.arrival());
        long due = Math.max(next.arrival(), clock.now() - zero);
        List<JobRequest> batch = new ArrayList<>();
        int entries = 0;
        while (next != null
            && next.arrival() <= due
            && batch.size() < MAX_PER_BATCH
            && entries < MAX_ENTRIES_PER_BATCH) {
          batch.add(JobRequest.of(prefixed(next), federation));
          entries += next.options().talksTo().size() + next.options().requires().size();
          next = jobs.next();
        }
        broker.submit(batch);
        sent.addAndGet(batch.size());
      }
    }
  }

  /** Parks, because {@code Thread.sleep} rounds up to milliseconds, which speed multiplies. */
  private static void waitUntil(ModelClock clock, long time) throws InterruptedException {
    do {
      LockSupport.parkNanos(clock.nanosUntil(time));
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    } while (clock.nanosUntil(time) > 0);
  }

  private Job prefixed(Job job) {
    return job.withId(idPrefix + job.id()).withOptions(job.options().withPeersPrefixed(idPrefix));
  }
}
