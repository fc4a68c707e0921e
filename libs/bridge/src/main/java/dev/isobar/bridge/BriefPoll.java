package dev.isobar.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;

/**
 * Polls briefly for input before a blocking read, because waking an idle core takes several times
 * as long as a step of an environment. Polls that find nothing become rare, as when both processes
 * share a core or the agent is slow. The Python package does the same in {@code _poll.py}.
 */
final class BriefPoll {
  static final long LIMIT_NANOS = 100_000;
  static final int MOST_SKIPPED = 1024;

  private final InputStream in;
  private final LongSupplier nanoTime;

  /** How many reads go without a poll after a miss. A miss doubles it, and a hit lowers it. */
  private int backOff;

  private int toSkip;

  BriefPoll(InputStream in, LongSupplier nanoTime) {
    this.in = in;
    this.nanoTime = nanoTime;
  }

  void awaitInput() throws IOException {
    if (toSkip > 0) {
      toSkip--;
      return;
    }
    long began = nanoTime.getAsLong();
    while (in.available() == 0) {
      if (nanoTime.getAsLong() - began > LIMIT_NANOS) {
        backOff = Math.min(2 * backOff + 1, MOST_SKIPPED);
        toSkip = backOff;
        return;
      }
    }
    backOff = Math.max(0, backOff - 1);
  }
}
