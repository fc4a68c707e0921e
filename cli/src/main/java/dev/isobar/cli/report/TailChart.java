package dev.isobar.cli.report;

import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.cli.compare.findings.Run;
import dev.isobar.cli.compare.findings.Tail;
import dev.isobar.cli.report.chart.Axis;
import dev.isobar.cli.report.chart.Plot;
import dev.isobar.cli.report.chart.Plot.Point;
import dev.isobar.text.Unit;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The share of jobs that took longer than each time, over all replications. */
final class TailChart {
  private static final double RAREST = 1e-4;
  private static final int MIN_BINS = 32;

  private TailChart() {}

  static DomContent draw(Ranking ranking, String title, Function<Run, Tail> times) {
    List<Tail> tails =
        ranking.standings().stream()
            .map(standing -> Tail.pooled(standing.runs().stream().map(times).toList()))
            .toList();
    int last =
        Math.max(
            MIN_BINS,
            tails.stream().flatMap(tail -> tail.counts().keySet().stream()).reduce(0, Math::max)
                + 1);
    int first = firstBin(tails, last - MIN_BINS);
    Plot plot =
        new Plot(
            540,
            330,
            Axis.logarithmic(title, Unit.SECONDS, Tail.edge(first), Tail.edge(last)),
            Axis.logarithmic("Share of jobs that took longer", Unit.SHARE, RAREST, 1),
            "Distribution: " + title);
    // The best is drawn last, on top.
    for (int i = tails.size() - 1; i >= 0; i--) {
      PolicyResults standing = ranking.standings().get(i);
      ContainerTag<?> marks = Series.marks(standing, standing.label());
      marks.with(plot.line("curve", curve(tails.get(i), first, last)));
      plot.add(marks);
    }
    return plot.svg();
  }

  /** Skips the short times at which every curve is still flat. */
  private static int firstBin(List<Tail> tails, int latest) {
    for (int bin = 0; bin < latest; bin++) {
      for (Tail tail : tails) {
        if (tail.shareAbove(bin + MIN_BINS / 4) < 0.9 * tail.shareAbove(0)) {
          return bin;
        }
      }
    }
    return latest;
  }

  private static List<Point> curve(Tail tail, int first, int last) {
    List<Point> points = new ArrayList<>();
    for (int bin = first; bin <= last; bin++) {
      points.add(new Point(Tail.edge(bin), tail.shareAbove(bin)));
      if (tail.shareAbove(bin) < RAREST) {
        break;
      }
    }
    return points;
  }
}
