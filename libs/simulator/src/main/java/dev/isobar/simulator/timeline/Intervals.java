package dev.isobar.simulator.timeline;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Integrals of each place's quantities over equal intervals of the measured span. Times may come in
 * any order, since the broker hears of a job's steps late.
 */
final class Intervals {
  /** The first four are integrated over spans. The counts of jobs change in steps. */
  enum Quantity {
    WATTS,
    CARBON,
    AWAKE_SERVERS,
    BUSY_CORES,
    RUNNING,
    WAITING,
    INTERRUPTED;
  }

  /** For each quantity: its integral, and the sum of its steps, which later intervals inherit. */
  private static final int CELLS_PER_PLACE = 2 * Quantity.values().length;

  private final Federation federation;
  private final Span measure;
  private final int maxIntervals;
  private final boolean mayWiden;
  private final boolean byPlace;
  private final List<double[]> cells = new ArrayList<>();
  private long width;

  /**
   * Past {@code maxIntervals}, it doubles the width if it may, and otherwise refuses. Unless {@code
   * byPlace}, it keeps only the sums of all places.
   */
  Intervals(
      Federation federation, long width, int maxIntervals, boolean mayWiden, boolean byPlace) {
    this.byPlace = byPlace;
    this.federation = federation;
    this.measure = federation.rules().measure();
    this.width = width;
    this.maxIntervals = maxIntervals;
    this.mayWiden = mayWiden;
    if (measure.to() != Time.NEVER) {
      cover(measure.to());
    }
  }

  private long start(int interval) {
    return measure.from() + interval * width;
  }

  /** Makes the intervals reach this time. */
  void cover(long time) {
    while (measure.clamp(time) > start(cells.size())) {
      if ((measure.clamp(time) - measure.from() - 1) / width < maxIntervals) {
        cells.add(new double[places() * CELLS_PER_PLACE]);
      } else if (mayWiden) {
        widen();
      } else {
        throw new BadInput(
            "the timeline would have over "
                + NumberFormats.count(Timeline.MAX_ROWS)
                + " rows, one for each site and interval: give a longer --every, or a shorter measure");
      }
    }
  }

  /** A place held these values from one time to another. */
  void hold(int place, long from, long to, double watts, int awakeServers, double busyCores) {
    long end = measure.clamp(to);
    cover(end);
    Tariff tariff = federation.tariff(place);
    boolean carbonKnown = watts == 0 || tariff.states(Rate.CARBON);
    for (long at = measure.clamp(from); at < end; ) {
      int interval = intervalOf(at);
      long next = Math.min(end, start(interval + 1));
      double[] row = cells.get(interval);
      double length = (double) (next - at);
      row[cell(place, Quantity.WATTS)] += watts * length;
      row[cell(place, Quantity.CARBON)] +=
          carbonKnown ? tariff.carbonGrams(watts, at, next) : Double.NaN;
      row[cell(place, Quantity.AWAKE_SERVERS)] += awakeServers * length;
      row[cell(place, Quantity.BUSY_CORES)] += busyCores * length;
      at = next;
    }
  }

  /** A count changes for good. This costs the same however long the job then stays. */
  void step(int place, Quantity count, long time, int change) {
    long at = measure.clamp(time);
    // A step on a boundary belongs to the interval that ends there, so that none is opened for it.
    long within = Math.max(measure.from(), at - 1);
    cover(within + 1);
    int interval = intervalOf(within);
    double[] row = cells.get(interval);
    row[cell(place, count)] += (double) change * (double) (start(interval + 1) - at);
    row[cell(place, count) + 1] += change;
  }

  /**
   * Gives each place's row of each interval, up to the time {@code end}, by which every count has
   * had its last step.
   */
  void forEachRow(long end, Consumer<Timeline.Row> action) {
    double[] inherited = new double[places() * CELLS_PER_PLACE];
    for (int interval = 0; interval < cells.size() && start(interval) < end; interval++) {
      long from = start(interval);
      long to = Math.min(end, start(interval + 1));
      double[] row = cells.get(interval);
      double[] means = new double[row.length];
      for (int cell = 0; cell < row.length; cell += 2) {
        double integral = row[cell] + inherited[cell] * (double) width;
        inherited[cell] += row[cell + 1];
        means[cell] =
            (integral - inherited[cell] * (double) (from + width - to)) / (double) (to - from);
      }
      for (int place = 0; place < places(); place++) {
        double carbon = row[cell(place, Quantity.CARBON)];
        action.accept(
            new Timeline.Row(
                from,
                to,
                byPlace ? place : Timeline.ALL_PLACES,
                means[cell(place, Quantity.WATTS)],
                Double.isNaN(carbon) ? null : carbon,
                means[cell(place, Quantity.AWAKE_SERVERS)],
                means[cell(place, Quantity.BUSY_CORES)],
                means[cell(place, Quantity.RUNNING)],
                means[cell(place, Quantity.WAITING)],
                means[cell(place, Quantity.INTERRUPTED)]));
      }
    }
  }

  /** Joins the intervals in pairs. */
  private void widen() {
    List<double[]> joined = new ArrayList<>();
    for (int interval = 0; interval < cells.size(); interval += 2) {
      double[] first = cells.get(interval);
      double[] second =
          interval + 1 < cells.size() ? cells.get(interval + 1) : new double[first.length];
      for (int cell = 0; cell < first.length; cell += 2) {
        first[cell] += second[cell] + first[cell + 1] * (double) width;
        first[cell + 1] += second[cell + 1];
      }
      joined.add(first);
    }
    cells.clear();
    cells.addAll(joined);
    width *= 2;
  }

  private int intervalOf(long time) {
    return (int) ((time - measure.from()) / width);
  }

  private int places() {
    return byPlace ? federation.places() : 1;
  }

  private int cell(int place, Quantity quantity) {
    return (byPlace ? place * CELLS_PER_PLACE : 0) + 2 * quantity.ordinal();
  }
}
