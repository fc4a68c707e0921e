package dev.isobar.cli.report;

import static java.util.Comparator.comparingDouble;

import dev.isobar.cli.compare.findings.Metric;
import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.cli.report.chart.Axis;
import dev.isobar.cli.report.chart.Plot;
import dev.isobar.cli.report.chart.Plot.Point;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;

/** One figure against energy, and the contenders that no other beats on both. */
final class FrontierChart {
  /** Among more, whiskers stay faint until their dot is pointed at. */
  private static final int MAX_WHISKERED = 8;

  private final Ranking ranking;
  private final Metric metric;
  private final List<PolicyResults> standings;

  FrontierChart(Ranking ranking, Metric metric) {
    this.ranking = ranking;
    this.metric = metric;
    this.standings =
        ranking.standings().stream()
            .filter(standing -> standing.interval(metric).isPresent())
            .sorted(comparingDouble(standing -> -standing.badness(metric)))
            .toList();
  }

  DomContent draw() {
    Plot plot =
        new Plot(
            1080,
            Math.min(640, 300 + 10 * standings.size()),
            axis(Metric.ENERGY),
            axis(metric),
            metric.title() + " against energy");
    List<PolicyResults> frontier = frontier();
    plot.add(plot.line("frontier", frontier.stream().map(this::point).toList()));
    List<ContainerTag<?>> groups = new ArrayList<>();
    for (PolicyResults standing : standings) {
      ContainerTag<?> marks = Series.marks(standing, hint(standing));
      plot.add(whiskers(plot, standing));
      marks.with(plot.dot(frontier.contains(standing) ? "dot" : "dot hollow", point(standing), 6));
      groups.add(marks);
    }
    for (int i = 0; i < groups.size(); i++) {
      groups.get(i).with(plot.label(point(standings.get(i)), standings.get(i).label()));
      plot.add(groups.get(i));
    }
    return plot.svg();
  }

  private DomContent whiskers(Plot plot, PolicyResults standing) {
    Point at = point(standing);
    double dx = halfWidth(standing, Metric.ENERGY);
    double dy = halfWidth(standing, metric);
    String classes = standings.size() > MAX_WHISKERED ? "whisker faint" : "whisker";
    ContainerTag<?> marks = Series.marks(standing, hint(standing));
    marks.with(
        plot.line(classes, List.of(new Point(at.x() - dx, at.y()), new Point(at.x() + dx, at.y()))),
        plot.line(
            classes, List.of(new Point(at.x(), at.y() - dy), new Point(at.x(), at.y() + dy))));
    return marks;
  }

  /** From the least energy to the most. */
  private List<PolicyResults> frontier() {
    return standings.stream()
        .filter(standing -> standings.stream().noneMatch(other -> beats(other, standing)))
        .sorted(comparingDouble(standing -> standing.badness(Metric.ENERGY)))
        .toList();
  }

  private boolean beats(PolicyResults one, PolicyResults other) {
    double energy = gap(one, other, Metric.ENERGY);
    double figure = gap(one, other, metric);
    return energy <= 0 && figure <= 0 && (energy < 0 || figure < 0);
  }

  private static double gap(PolicyResults one, PolicyResults other, Metric figure) {
    return one.minus(other, figure).map(gap -> figure.badness(gap.interval().mean())).orElse(0.0);
  }

  private Axis axis(Metric figure) {
    return Axis.around(
        figure.title(),
        figure.unit(),
        standings.stream().mapToDouble(standing -> mean(standing, figure)).toArray());
  }

  private Point point(PolicyResults standing) {
    return new Point(mean(standing, Metric.ENERGY), mean(standing, metric));
  }

  private String hint(PolicyResults standing) {
    return "%s: %s, %s"
        .formatted(
            standing.label(),
            Cell.of(ranking, standing, metric).text(),
            Cell.of(ranking, standing, Metric.ENERGY).text());
  }

  /** Paired, since the spread between workloads moves all the contenders alike. */
  private double halfWidth(PolicyResults standing, Metric figure) {
    return standing
        .minus(ranking.reference(), figure)
        .map(difference -> difference.interval().halfWidth())
        .orElse(0.0);
  }

  private static double mean(PolicyResults standing, Metric figure) {
    return standing.interval(figure).orElseThrow().mean();
  }
}
