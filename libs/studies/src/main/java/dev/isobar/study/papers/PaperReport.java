package dev.isobar.study.papers;

import dev.isobar.study.stats.Interval;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a paper's experiments came to. */
public record PaperReport(
    String paper, String title, int seeds, List<Experiment> experiments, List<Claim> claims) {
  /** A table of figures, from one scenario file with some of its values changed. */
  public record Experiment(String title, String scenario, List<Row> rows) {}

  /** One case. All rows of an experiment have the same figures. */
  public record Row(String name, List<Figure> figures) {
    static Row of(String name, Figure... figures) {
      return new Row(name, List.of(figures));
    }
  }

  /** Our mean over the seeds with its 95% interval, and the paper's figure if it gives one. */
  public record Figure(String name, String unit, Interval ours, @Nullable Double published) {
    static Figure of(String name, String unit, Samples samples) {
      return new Figure(name, unit, samples.interval(), null);
    }

    /** Our figure, such as "12.5% +/-0.3". */
    public String text() {
      double mean = ours.mean();
      Double halfWidth = ours.halfWidth();
      String format =
          Math.abs(mean) >= 1000 ? "%,.0f" : mean != 0 && Math.abs(mean) < 1 ? "%.2f" : "%.1f";
      String suffix = unit.length() > 1 || unit.equals("s") ? " " + unit : unit;
      return String.format(Locale.ROOT, format, mean)
          + suffix
          + (halfWidth == null || halfWidth == 0
              ? ""
              : String.format(Locale.ROOT, " +/-" + format, halfWidth));
    }

    Figure published(double value) {
      return new Figure(name, unit, ours, value);
    }
  }

  /** Something that the paper says or implies, judged by our interval. */
  public record Claim(String claim, String verdict, String evidence) {
    static final String HOLDS = "holds";
    static final String FAILS = "does not hold";
    static final String UNDECIDED = "too close to call";

    /** The claim is that the figure is at least {@code bound}. */
    static Claim atLeast(String claim, Figure figure, double bound) {
      Interval ours = figure.ours();
      return new Claim(
          claim,
          ours.low() >= bound ? HOLDS : ours.high() < bound ? FAILS : UNDECIDED,
          evidence(figure));
    }

    /** The claim is that the figure is above 0, so a figure of exactly 0 refutes it. */
    static Claim positive(String claim, Figure figure) {
      return atLeast(claim, figure, Double.MIN_VALUE);
    }

    /** The claim is that the figure is 0, which noise can only fail to refute. */
    static Claim noEffect(String claim, Figure figure) {
      return new Claim(claim, figure.ours().contains(0) ? UNDECIDED : FAILS, evidence(figure));
    }

    static Claim exact(String claim, boolean holds, String evidence) {
      return new Claim(claim, holds ? HOLDS : FAILS, evidence);
    }

    private static String evidence(Figure figure) {
      return figure.name() + ": " + figure.text();
    }
  }
}
