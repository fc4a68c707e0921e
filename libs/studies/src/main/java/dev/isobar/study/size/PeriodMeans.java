package dev.isobar.study.size;

import dev.isobar.study.stats.Ratio;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A mean over jobs, such as the share that block, for each origin and period over many runs. */
final class PeriodMeans {
  /**
   * The jobs of one origin in one period, over all runs.
   *
   * @param margin half the width of the mean's 95% interval, which may be infinite
   */
  record Figure(int origin, long period, double jobs, double mean, double margin) {
    /** Twice the 95% interval, since a search asks many times. */
    private static final double CLEAR = 2;

    boolean clearlyAbove(double goal) {
      return mean - CLEAR * margin > goal;
    }

    boolean clearlyWithin(double goal) {
      return mean + CLEAR * margin <= goal;
    }

    boolean mayExceed(double goal) {
      return mean + margin > goal;
    }
  }

  private record Key(int origin, long period) {}

  private record Sum(double amount, long jobs) {
    Sum plus(Sum other) {
      return new Sum(amount + other.amount, jobs + other.jobs);
    }
  }

  private final Map<Key, Ratio> ratios = new LinkedHashMap<>();
  private final Map<Key, Sum> thisRun = new LinkedHashMap<>();
  private int runs;

  void add(int origin, long period, double amount, long jobs) {
    thisRun.merge(new Key(origin, period), new Sum(amount, jobs), Sum::plus);
  }

  void endRun() {
    thisRun.forEach(
        (key, sum) ->
            ratios
                .computeIfAbsent(key, unused -> new Ratio())
                .add(sum.amount(), (double) sum.jobs()));
    thisRun.clear();
    runs++;
  }

  List<Figure> all() {
    return ratios.entrySet().stream()
        .map(entry -> figure(entry.getKey(), entry.getValue()))
        .toList();
  }

  private Figure figure(Key key, Ratio ratio) {
    return new Figure(key.origin(), key.period(), ratio.whole(), ratio.value(), ratio.margin(runs));
  }
}
