package dev.isobar.report;

import static j2html.TagCreator.p;

import dev.isobar.report.chart.Axis;
import dev.isobar.report.chart.Plot;
import dev.isobar.report.chart.Plot.Point;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.RunSummary;
import dev.isobar.study.findings.TailHistogram;
import dev.isobar.text.Unit;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The share of jobs that took longer than each time, over all replications. */
final class TailChart {
  private static final double MIN_SHARE = 1e-4;
  private static final int MIN_BINS = 32;

  private TailChart() {}

  static DomContent draw(Ranking ranking, String title, Function<RunSummary, TailHistogram> times) {
    List<TailHistogram> tails =
        ranking.policies().stream()
            .map(policy -> TailHistogram.pooled(policy.runs().stream().map(times).toList()))
            .toList();
    if (tails.stream().allMatch(tail -> tail.shareAbove(0) == 0)) {
      return p(title + " was never over 1 ms.").withClass("guide");
    }
    int last =
        Math.max(
            MIN_BINS,
            tails.stream().flatMap(tail -> tail.counts().keySet().stream()).reduce(0, Math::max)
                + 1);
    int first = firstBin(tails, last - MIN_BINS);
    Plot plot =
        new Plot(
            300,
            Axis.logarithmic(
                title, Unit.SECONDS, TailHistogram.edge(first), TailHistogram.edge(last)),
            Axis.logarithmic("Share of jobs that took longer", Unit.SHARE, MIN_SHARE, 1),
            "Distribution: " + title);
    List<DomContent> badges = new ArrayList<>();
    // The best is drawn last, on top.
    for (int i = tails.size() - 1; i >= 0; i--) {
      PolicyResults policy = ranking.policies().get(i);
      List<Point> curve = curve(tails.get(i), first, last);
      plot.add(SeriesStyle.marks(policy, policy.label()).with(plot.line("curve", curve)));
      if (curve.size() == 1) {
        continue;
      }
      Point along = curve.get(curve.size() * (i + 1) / (tails.size() + 1));
      badges.add(
          SeriesStyle.marks(policy, policy.label())
              .with(plot.badge("badge", along, SeriesStyle.number(policy))));
    }
    badges.forEach(plot::add);
    return plot.html();
  }

  /** Skips the short times at which every curve is still flat. */
  private static int firstBin(List<TailHistogram> tails, int latest) {
    for (int bin = 0; bin < latest; bin++) {
      for (TailHistogram tail : tails) {
        if (tail.shareAbove(bin + MIN_BINS / 4) < 0.9 * tail.shareAbove(0)) {
          return bin;
        }
      }
    }
    return latest;
  }

  private static List<Point> curve(TailHistogram tail, int first, int last) {
    List<Point> points = new ArrayList<>();
    for (int bin = first; bin <= last; bin++) {
      points.add(new Point(TailHistogram.edge(bin), tail.shareAbove(bin)));
      if (tail.shareAbove(bin) < MIN_SHARE) {
        break;
      }
    }
    return points;
  }
}
