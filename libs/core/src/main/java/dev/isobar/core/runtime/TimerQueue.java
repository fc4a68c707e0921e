package dev.isobar.core.runtime;

import dev.isobar.core.model.Time;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;

/**
 * Timers in order of time, and of setting within one time. A radix heap: times are read as digits
 * of base 64, and a timer waits in the bucket of the highest digit in which its time differs from
 * the present. When that bucket's turn comes, its timers move to lower digits. So a timer moves two
 * or three times, however many others there are.
 */
public final class TimerQueue {
  private static final int DIGIT_BITS = 6;
  private static final int BASE = 1 << DIGIT_BITS;
  private static final int DIGITS = 11;

  /** By digit and then value, which is also the order of their times. */
  private final TimerBucket[] buckets = new TimerBucket[DIGITS * BASE];

  /** For each digit, a bit for each of its buckets that holds timers. */
  private final long[] filled = new long[DIGITS];

  private final ObjLongConsumer<Timer> addAgain = this::addAgain;
  private int filledDigits;
  private long present;
  private long nextTime = Time.NEVER;

  public TimerQueue() {
    Arrays.setAll(buckets, index -> new TimerBucket());
  }

  /** The time of the first timer, which may be obsolete, or {@link Time#NEVER}. */
  public long nextTime() {
    return nextTime;
  }

  /** The time must not be before that of the last {@link #ringNext}. */
  public void add(long time, Timer timer) {
    int digit = (Long.SIZE - 1 - Long.numberOfLeadingZeros((time ^ present) | 1)) / DIGIT_BITS;
    int value = (int) (time >>> (digit * DIGIT_BITS)) & (BASE - 1);
    buckets[digit * BASE + value].add(time, timer);
    filled[digit] |= 1L << value;
    filledDigits |= 1 << digit;
    nextTime = Math.min(nextTime, time);
  }

  /**
   * Takes one step at {@link #nextTime}: rings a timer, or sorts some. Call it until that time has
   * moved on.
   */
  public void ringNext() {
    present = nextTime;
    int index = firstFilled();
    TimerBucket bucket = buckets[index];
    // In the lowest digit, a bucket is one instant.
    if (index >= BASE && !bucket.holdsOnlyOneAt(present)) {
      markEmpty(index);
      bucket.drainTo(addAgain);
      return;
    }
    Timer first = bucket.removeFirst();
    if (bucket.size() == 0) {
      markEmpty(index);
    }
    if (!first.obsolete()) {
      first.ring();
    }
  }

  private void addAgain(Timer timer, long time) {
    add(time, timer);
  }

  private int firstFilled() {
    int digit = Integer.numberOfTrailingZeros(filledDigits);
    return digit * BASE + Long.numberOfTrailingZeros(filled[digit]);
  }

  private void markEmpty(int index) {
    int digit = index >> DIGIT_BITS;
    filled[digit] &= ~(1L << (index & (BASE - 1)));
    if (filled[digit] == 0) {
      filledDigits &= ~(1 << digit);
    }
    nextTime = filledDigits == 0 ? Time.NEVER : buckets[firstFilled()].earliest();
  }
}
