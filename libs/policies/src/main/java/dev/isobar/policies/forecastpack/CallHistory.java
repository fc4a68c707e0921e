package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The call demand of the last two weeks, by which earlier days foretell this one. The model is the
 * busier of the same weekdays, or in the first week the busiest day. All days that were like it at
 * this time are averaged, and scaled by how today compares so far.
 */
final class CallHistory {
  private static final int SLOTS_A_DAY = (int) (Time.DAY / Tuning.SLOT);
  private static final int WINDOW = (int) (Tuning.MEMORY / Tuning.SLOT);
  private static final int SLOTS = Tuning.DAYS * SLOTS_A_DAY + 2 * WINDOW;

  /** Earlier slots hold the rise from an empty federation, which will not come again. */
  private final long firstUsable;

  /** A ring of each slot's mean demand; empty until there has been any, then grown as needed. */
  private float[] means = {};

  /** The usual demand of the slots that were asked for since the days were last chosen. */
  private final Map<Long, Double> usualBySlot = new HashMap<>();

  private long present;
  private int[] daysAgo = {};
  private double scale;

  /** The share of the scale that is presumed, since too little of today's demand has come. */
  private double presumedShare;

  CallHistory(long now) {
    present = now / Tuning.SLOT;
    firstUsable = present + 2L * WINDOW;
  }

  /** Records the demand of a span, which begins where the last one ended. */
  void add(long from, long to, double demand) {
    long before = present;
    present = to / Tuning.SLOT;
    if (means.length == 0 && demand == 0) {
      return;
    }
    if (means.length <= Math.min(present, SLOTS - 1)) {
      means = Arrays.copyOf(means, (int) Math.min(SLOTS, 2 * present + 1));
    }
    for (long slot = Math.max(before, present - SLOTS + 1); slot <= present; slot++) {
      long overlap = Math.min(to, (slot + 1) * Tuning.SLOT) - Math.max(from, slot * Tuning.SLOT);
      int index = (int) (slot % SLOTS);
      means[index] =
          (slot == before ? means[index] : 0) + (float) (demand * (double) overlap / Tuning.SLOT);
    }
    if (present > before) {
      chooseDays();
    }
  }

  /** By how much the demand usually changes between two times near the present. */
  double change(long from, long to) {
    return scale * (usualAt(to) - usualAt(from));
  }

  /**
   * Like {@link #change}, but a day that has begun a little slowly may catch up, and a rise is up
   * to twice as large while today is still unknown.
   */
  double highChange(long from, long to) {
    double usual = change(from, to);
    double catchingUp = Math.max(1, Math.min(Tuning.ALIKE, 1 / scale));
    return usual > 0 ? usual * catchingUp * (1 + presumedShare) : usual;
  }

  /** The usual demand at a time near the present, or 0 if no day is known. */
  double usualAt(long time) {
    if (daysAgo.length == 0) {
      return 0;
    }
    // Interpolates between the middles of slots.
    double position = (double) time / Tuning.SLOT - 0.5;
    long slot = (long) position;
    return usual(slot) + (position - (double) slot) * (usual(slot + 1) - usual(slot));
  }

  /** The next time of day at which any remembered day had more demand than this, or never. */
  long nextAbove(double demand) {
    for (long slot = present; means.length > 0 && slot < present + SLOTS_A_DAY; slot++) {
      for (int days = 1; days <= Tuning.DAYS; days++) {
        if (mean(slot - (long) days * SLOTS_A_DAY) > demand) {
          return slot * Tuning.SLOT;
        }
      }
    }
    return Time.NEVER;
  }

  private void chooseDays() {
    usualBySlot.clear();
    int known = (int) Math.max(0, Math.min(Tuning.DAYS, (present - firstUsable) / SLOTS_A_DAY));
    double[] totals = new double[known + 1];
    double busiest = 0;
    for (int days = 1; days <= known; days++) {
      long then = present - (long) days * SLOTS_A_DAY;
      totals[days] = sum(this::mean, then - WINDOW, then + WINDOW);
      busiest = known < 7 || days % 7 == 0 ? Math.max(busiest, totals[days]) : busiest;
    }
    double model = busiest;
    daysAgo = IntStream.rangeClosed(1, known).filter(days -> alike(totals[days], model)).toArray();
    if (daysAgo.length > 0) {
      // One slot's worth on each side keeps the scale near 1 while the day has hardly begun.
      double prior = model / (2 * WINDOW) + Double.MIN_NORMAL;
      double today = sum(this::mean, present - WINDOW, present) + prior;
      double usual = sum(this::usual, present - WINDOW, present) + prior;
      scale = Math.min(Tuning.ALIKE, today / usual);
      presumedShare = prior / usual;
    }
  }

  private double usual(long slot) {
    return usualBySlot.computeIfAbsent(slot, this::smoothed);
  }

  /** Averages chance out over the slots around, but not across a step such as an opening time. */
  private double smoothed(long slot) {
    double own = meanOfDays(slot);
    double sum = own;
    int count = 1;
    for (int away = 1; away <= WINDOW / 2; away++) {
      double before = meanOfDays(slot - away);
      double after = meanOfDays(slot + away);
      if (!alike(before, own) || !alike(after, own)) {
        break;
      }
      sum += before + after;
      count += 2;
    }
    return sum / count;
  }

  private static boolean alike(double one, double other) {
    return one * Tuning.ALIKE >= other && one <= other * Tuning.ALIKE;
  }

  private double meanOfDays(long slot) {
    double sum = 0;
    for (int days : daysAgo) {
      sum += mean(slot - (long) days * SLOTS_A_DAY);
    }
    return sum / daysAgo.length;
  }

  private double mean(long slot) {
    return slot < 0 || slot > present || slot <= present - SLOTS ? 0 : means[(int) (slot % SLOTS)];
  }

  private static double sum(LongToDoubleFunction value, long from, long to) {
    return LongStream.range(from, to).mapToDouble(value).sum();
  }
}
