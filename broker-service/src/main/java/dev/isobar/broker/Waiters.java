package dev.isobar.broker;

import dev.isobar.broker.ledger.Change;
import dev.isobar.broker.ledger.Ledger;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.core.model.JobState;
import dev.isobar.kit.host.Overloaded;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The requests that wait for a job to start or end. None holds a thread, and each is answered with
 * what is on disk. All but {@link #close} is called on the broker's thread.
 */
final class Waiters {
  /** Half of the web server's connections, so that the sites can always reach the broker. */
  static final int LIMIT = 4096;

  private static final class Waiter {
    final CompletableFuture<Boolean> over = new CompletableFuture<>();
    volatile StoredJob job;

    Waiter(StoredJob job) {
      this.job = job;
    }
  }

  private final Ledger ledger;

  /** Several for one id, if a client has sent its request again. A list is never changed. */
  private final Map<String, List<Waiter>> byId = new ConcurrentHashMap<>();

  private final AtomicInteger count = new AtomicInteger();

  Waiters(Ledger ledger) {
    this.ledger = ledger;
  }

  void requireRoom() {
    if (count.get() >= LIMIT) {
      throw new Overloaded(LIMIT + " requests wait for their jobs, which is the limit");
    }
  }

  /** The job once it has started or ended, or as it stands after this much wall time. */
  CompletableFuture<StoredJob> await(StoredJob job, Duration limit) {
    if (startedOrEnded(job)) {
      return CompletableFuture.completedFuture(job);
    }
    String id = job.status().job().id();
    Waiter waiter = new Waiter(job);
    count.incrementAndGet();
    byId.merge(
        id, List.of(waiter), (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
    return waiter
        .over
        .completeOnTimeout(true, limit.toNanos(), TimeUnit.NANOSECONDS)
        .thenApply(
            over -> {
              forget(id, waiter);
              return waiter.job;
            });
  }

  void committed(List<Change> changes) {
    if (byId.isEmpty()) {
      return;
    }
    // A waiter began with its job's first change.
    List<String> ids =
        changes.stream()
            .filter(change -> change.before() != null)
            .map(change -> change.after().job().id())
            .filter(byId::containsKey)
            .distinct()
            .toList();
    for (StoredJob job : ledger.find(ids)) {
      for (Waiter waiter : byId.getOrDefault(job.status().job().id(), List.of())) {
        waiter.job = job;
        if (startedOrEnded(job)) {
          waiter.over.complete(true);
        }
      }
    }
  }

  /** Answers every request now, since the next broker will know nothing of them. */
  void close() {
    byId.values().forEach(waiters -> waiters.forEach(waiter -> waiter.over.complete(true)));
  }

  private void forget(String id, Waiter waiter) {
    count.decrementAndGet();
    byId.computeIfPresent(
        id,
        (key, waiters) ->
            waiters.size() == 1
                ? null
                : waiters.stream().filter(other -> !other.equals(waiter)).toList());
  }

  private static boolean startedOrEnded(StoredJob job) {
    JobState state = job.status().state();
    return state.isEnd() || job.status().progress().started();
  }
}
