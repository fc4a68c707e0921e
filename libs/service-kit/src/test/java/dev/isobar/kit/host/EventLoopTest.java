package dev.isobar.kit.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.client.ModelClock;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class EventLoopTest {
  /** Thrown to end a loop. */
  private static final class Done extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private long latest;
  private final ModelClock clock = new ModelClock(ModelClock.wallMicros(), 0, 1000);
  private final EventLoop loop = new EventLoop(clock, 0, late -> latest = Math.max(latest, late));
  private final List<String> seen = new ArrayList<>();

  @Test
  void overdueTimersRingAtTheirOwnTimesAndBeforeTheMail() {
    long start = loop.now();
    loop.at(start + 2, () -> seen.add("second at " + (loop.now() - start)));
    loop.at(
        start + 1,
        () -> {
          loop.defer(() -> seen.add("deferred at " + (loop.now() - start)));
          seen.add("first at " + (loop.now() - start));
        });
    loop.at(start + 1, () -> seen.add("also at " + (loop.now() - start)));
    loop.post(() -> finish("mail"), 1);
    while (clock.now() <= start + 2) {
      Thread.onSpinWait();
    }

    run();

    assertThat(seen)
        .containsExactly("first at 1", "also at 1", "deferred at 1", "second at 2", "mail");
  }

  @Test
  void timeNeverRunsBackward() {
    EventLoop ahead = new EventLoop(clock, 1000 * Time.DAY, late -> {});
    ahead.post(() -> finish("at " + ahead.now()), 1);

    assertThatThrownBy(() -> ahead.run(() -> {}, () -> {})).isInstanceOf(Done.class);

    assertThat(seen).containsExactly("at " + 1000 * Time.DAY);
  }

  @Test
  void aFullMailboxRefuses() {
    assertThat(loop.post(() -> {}, 50_000)).isTrue();
    assertThat(loop.post(() -> {}, 1)).isFalse();
  }

  @Test
  void slowWorkRunsElsewhereAndIsAnsweredOnTheLoop() {
    Thread own = Thread.currentThread();
    loop.offload(
        Thread::currentThread,
        worker -> finish(worker.equals(own) + " " + Thread.currentThread().equals(own)),
        failure -> finish("failed"));

    run();

    assertThat(seen).containsExactly("false true");
  }

  @Test
  void slowWorkThatNeverEndsFails() {
    loop.offload(
        () -> new LinkedBlockingQueue<String>().take(),
        this::finish,
        failure -> finish(failure.getClass().getSimpleName()));

    run();

    assertThat(seen).containsExactly("TimeoutException");
  }

  @Test
  void mailThatWasDueLongAgoCountsAsLateness() {
    loop.post(() -> finish("mail"), 1, clock.now() - Time.DAY);
    run();
    assertThat(latest).isGreaterThanOrEqualTo(Time.DAY);
  }

  @Test
  void slowWorkThatIgnoresInterruptionsKeepsNoLaterWorkWaiting() {
    Semaphore never = new Semaphore(0);
    for (int hung = 0; hung < 8; hung++) {
      loop.offload(
          () -> {
            never.acquireUninterruptibly();
            return "hung";
          },
          this::finish,
          failure -> loop.offload(() -> "answered", this::finish, again -> finish("failed")));
    }
    run();
    never.release(8);
    assertThat(seen).containsExactly("answered");
  }

  private void finish(String last) {
    seen.add(last);
    throw new Done();
  }

  private void run() {
    assertThatThrownBy(() -> loop.run(() -> {}, () -> {})).isInstanceOf(Done.class);
  }
}
