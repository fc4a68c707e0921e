package dev.isobar.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class BriefPollTest {
  private static final long POLL_NANOS = 1000;
  private static final int READS = 100_000;

  private long now;
  private long inputAt;
  private final BriefPoll poll =
      new BriefPoll(
          new InputStream() {
            @Override
            public int available() {
              now += POLL_NANOS;
              return now >= inputAt ? 1 : 0;
            }

            @Override
            public int read() {
              return -1;
            }
          },
          () -> now);

  @Test
  void aSlowPeerCostsAlmostNoPollingAndAQuickOneIsPolledForAgain() throws IOException {
    assertThat(readsThatBlock(READS, 10 * BriefPoll.LIMIT_NANOS)).isEqualTo(READS);
    assertThat(now / READS).isLessThan(BriefPoll.LIMIT_NANOS / 500);

    assertThat(readsThatBlock(READS, BriefPoll.LIMIT_NANOS / 10))
        .isLessThanOrEqualTo(BriefPoll.MOST_SKIPPED);
  }

  @Test
  void anOccasionalPauseOfAQuickPeerCostsOneMoreBlockingRead() throws IOException {
    for (int pause = 0; pause < 20; pause++) {
      assertThat(readsThatBlock(1, 10 * BriefPoll.LIMIT_NANOS)).isEqualTo(1);
      assertThat(readsThatBlock(100, BriefPoll.LIMIT_NANOS / 10)).isEqualTo(1);
    }
  }

  private int readsThatBlock(int reads, long delayNanos) throws IOException {
    int blocked = 0;
    for (int read = 0; read < reads; read++) {
      inputAt = now + delayNanos;
      poll.awaitInput();
      blocked += now < inputAt ? 1 : 0;
    }
    return blocked;
  }
}
