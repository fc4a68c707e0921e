package dev.isobar.broker.overview;

import dev.isobar.broker.ledger.Change;
import dev.isobar.client.Recent;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.result.Outcome;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.TimeHistogram;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The jobs that have just started and the calls that have just ended, for one thread. */
public final class RecentJobs {
  private static final int WAIT_WINDOW_SECONDS = 10;
  private static final int CALL_WINDOW_SECONDS = 300;

  private static final class EndedCalls {
    long all;
    long blocked;
    long cutOff;
  }

  // Each is by the second of wall time.
  private final NavigableMap<Long, TimeHistogram> setups = new TreeMap<>();
  private final NavigableMap<Long, TimeHistogram> batchWaits = new TreeMap<>();
  private final NavigableMap<Long, EndedCalls> calls = new TreeMap<>();
  private final LongSupplier wallNanos;

  public RecentJobs(LongSupplier wallNanos) {
    this.wallNanos = wallNanos;
  }

  public void add(List<Change> changes) {
    Long second = advance();
    for (Change change : changes) {
      Outcome job = change.after().outcome();
      boolean call = job.job().kind() == JobKind.VOIP;
      if (change.firstStart()) {
        (call ? setups : batchWaits)
            .computeIfAbsent(second, key -> new TimeHistogram())
            .add(job.waitTime());
      }
      if (call && job.state().isEnd()) {
        EndedCalls ended = calls.computeIfAbsent(second, key -> new EndedCalls());
        ended.all++;
        ended.blocked += job.progress().started() ? 0 : 1;
        ended.cutOff += job.cutOff() ? 1 : 0;
      }
    }
  }

  public Recent figures() {
    advance();
    double all = calls.values().stream().mapToLong(ended -> ended.all).sum();
    double blocked = calls.values().stream().mapToLong(ended -> ended.blocked).sum();
    double cutOff = calls.values().stream().mapToLong(ended -> ended.cutOff).sum();
    return new Recent(
        spread(setups),
        spread(batchWaits),
        all == 0 ? null : blocked / all,
        all == 0 ? null : (blocked + cutOff) / all);
  }

  /** Forgets what has left its window, and returns the present second. */
  private long advance() {
    long second = TimeUnit.NANOSECONDS.toSeconds(wallNanos.getAsLong());
    setups.headMap(second - WAIT_WINDOW_SECONDS).clear();
    batchWaits.headMap(second - WAIT_WINDOW_SECONDS).clear();
    calls.headMap(second - CALL_WINDOW_SECONDS).clear();
    return second;
  }

  private static Result.@Nullable Spread spread(NavigableMap<Long, TimeHistogram> bySecond) {
    TimeHistogram all = new TimeHistogram();
    bySecond.values().forEach(waits -> all.add(waits.save()));
    return bySecond.isEmpty() ? null : all.distribution();
  }
}
