package dev.isobar.kit.wire;

import static java.util.Objects.requireNonNull;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.model.Time;
import dev.isobar.kit.host.FrameBatch;
import dev.isobar.kit.host.Pacing;
import io.micrometer.core.instrument.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The frames that wait for one peer. One batch is in flight at a time, which keeps their order. */
final class PeerQueue {
  private static final int CAPACITY = 100_000;
  private static final int MAX_FRAMES_PER_BATCH = 1000;
  private static final long PAUSE_MILLIS = 100;

  /** By then the endpoint sends them again itself. */
  private static final long GIVE_UP_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** Sends one batch, without blocking. */
  interface Sender {
    CompletionStage<?> send(ModelClock clock, List<FrameBatch.Sent> frames);
  }

  private final Sender sender;
  private final Pacing pacing;
  private final ScheduledExecutorService scheduler;
  private final Counter sent;
  private final Counter dropped;
  private final ArrayDeque<FrameBatch.Sent> waiting = new ArrayDeque<>();
  private @Nullable ModelClock clock;
  private boolean sending;
  private TimeSource.Hold undelivered = time -> {};

  /** In a row. One says little: a request times out if this process is paused. */
  private int failures;

  PeerQueue(
      Sender sender,
      Pacing pacing,
      ScheduledExecutorService scheduler,
      Counter sent,
      Counter dropped) {
    this.sender = sender;
    this.pacing = pacing;
    this.scheduler = scheduler;
    this.sent = sent;
    this.dropped = dropped;
  }

  void add(ModelClock sendersClock, List<FrameBatch.Sent> frames) {
    synchronized (this) {
      if (!sendersClock.equals(clock)) {
        dropAll();
        clock = sendersClock;
        undelivered.close();
        undelivered = pacing.timeOf(sendersClock).hold();
      }
      int taken = Math.min(frames.size(), CAPACITY - waiting.size());
      waiting.addAll(frames.subList(0, taken));
      dropped.increment(frames.size() - taken);
      if (sending) {
        return;
      }
      sending = true;
    }
    sendNext();
  }

  /** Whether no frame waits or is in flight. */
  synchronized boolean isIdle() {
    return !sending;
  }

  private void sendNext() {
    List<FrameBatch.Sent> frames = new ArrayList<>();
    ModelClock theirClock;
    synchronized (this) {
      while (!waiting.isEmpty() && frames.size() < MAX_FRAMES_PER_BATCH) {
        frames.add(waiting.removeFirst());
      }
      sending = !frames.isEmpty();
      undelivered.at(sending && failures < 2 ? frames.get(0).at() : Time.NEVER);
      theirClock = requireNonNull(clock);
    }
    if (!frames.isEmpty()) {
      attempt(theirClock, frames, null);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each outcome is handled in the callback.
  private void attempt(
      ModelClock theirClock, List<FrameBatch.Sent> frames, @Nullable Long firstFailedAt) {
    sender
        .send(theirClock, frames)
        .whenComplete(
            (answer, failure) -> {
              long failedAt = firstFailedAt == null ? System.nanoTime() : firstFailedAt;
              count(failure != null);
              if (failure == null) {
                sent.increment(frames.size());
                sendNext();
              } else if (System.nanoTime() - failedAt < GIVE_UP_NANOS) {
                scheduler.schedule(
                    () -> attempt(theirClock, frames, failedAt),
                    PAUSE_MILLIS,
                    TimeUnit.MILLISECONDS);
              } else {
                dropped.increment(frames.size());
                dropAll();
                sendNext();
              }
            });
  }

  /** Model time does not wait for a peer that is down. */
  private synchronized void count(boolean failed) {
    failures = failed ? Math.min(2, failures + 1) : 0;
    if (failures == 2) {
      undelivered.at(Time.NEVER);
    }
  }

  private synchronized void dropAll() {
    dropped.increment(waiting.size());
    waiting.clear();
  }
}
