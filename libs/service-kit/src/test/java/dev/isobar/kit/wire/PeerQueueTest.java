package dev.isobar.kit.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Time;
import dev.isobar.kit.host.FrameBatch;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PeerQueueTest {
  private static final ModelClock CLOCK = new ModelClock(0, 0, 1);

  private record Request(List<Long> times, CompletableFuture<Void> answer) {}

  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final AtomicLong heldAt = new AtomicLong();
  private final PeerQueue queue =
      new PeerQueue(
          (clock, frames) -> {
            Request request =
                new Request(
                    frames.stream().map(FrameBatch.Sent::at).toList(), new CompletableFuture<>());
            requests.add(request);
            return request.answer();
          },
          clock -> new Held(),
          scheduler,
          meters.counter("sent"),
          meters.counter("dropped"));

  @AfterEach
  void stop() {
    scheduler.shutdownNow();
  }

  @Test
  void framesThatWaitBehindARequestGoTogetherInTheNext() {
    queue.add(CLOCK, frames(0, 1));
    queue.add(CLOCK, frames(1, 2));
    queue.add(CLOCK, frames(2, 4));
    assertThat(requests).hasSize(1);

    requests.remove().answer().complete(null);

    assertThat(requests.remove().times()).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aPeerThatHangsCostsABoundedQueue() {
    queue.add(CLOCK, frames(0, 1));

    queue.add(CLOCK, frames(1, 100_008));

    assertThat(meters.counter("dropped").count()).isEqualTo(7);
  }

  @Test
  void framesOfAnEarlierRunAreNotSentUnderANewClock() {
    queue.add(CLOCK, frames(0, 1));
    queue.add(CLOCK, frames(1, 2));
    queue.add(new ModelClock(5, 0, 2), frames(2, 3));

    requests.remove().answer().complete(null);

    assertThat(requests.remove().times()).containsExactly(2L);
  }

  @Test
  void timeWaitsForUndeliveredFramesUntilTheirPeerHasFailedTwice() throws Exception {
    queue.add(CLOCK, frames(5, 6));
    requests.remove().answer().completeExceptionally(new IOException("timed out"));
    assertThat(heldAt).hasValue(5);

    requests.take().answer().completeExceptionally(new IOException("refused"));
    Request third = requests.take();
    assertThat(heldAt).hasValue(Time.NEVER);
    assertThat(third.times()).containsExactly(5L);
  }

  private final class Held implements TimeSource {
    @Override
    public long now() {
      return 0;
    }

    @Override
    public long nanosUntil(long time) {
      return 0;
    }

    @Override
    public double speed() {
      return 1;
    }

    @Override
    public ModelClock mapping() {
      return CLOCK;
    }

    @Override
    public Hold hold() {
      return heldAt::set;
    }
  }

  private static List<FrameBatch.Sent> frames(int from, int to) {
    Frame frame = new Frame(Address.BROKER, 1, 0, 0, 1, 0, null);
    return IntStream.range(from, to).mapToObj(at -> new FrameBatch.Sent(at, frame)).toList();
  }
}
