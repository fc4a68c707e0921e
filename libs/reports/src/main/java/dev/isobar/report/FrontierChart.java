package dev.isobar.report;

import static java.util.Comparator.comparingDouble;

import dev.isobar.report.chart.Axis;
import dev.isobar.report.chart.Plot;
import dev.isobar.report.chart.Plot.Point;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;

/** One figure against energy, and the entries that no other beats on both. */
final class FrontierChart {
  /** Among more, whiskers stay faint until their dot is pointed at. */
  private static final int MAX_WHISKERED = 8;

  private final Ranking ranking;
  private final Metric metric;
  private final List<PolicyResults> policies;

  FrontierChart(Ranking ranking, Metric metric) {
    this.ranking = ranking;
    this.metric = metric;
    this.policies =
        ranking.policies().stream()
            .filter(policy -> policy.interval(metric).isPresent())
            .sorted(comparingDouble(policy -> -policy.badness(metric)))
            .toList();
  }

  DomContent draw() {
    Plot plot =
        new Plot(
            1080,
            Math.min(640, 300 + 10 * policies.size()),
            axis(Metric.ENERGY),
            axis(metric),
            metric.title() + " against energy");
    List<PolicyResults> frontier = frontier();
    plot.add(plot.line("frontier", frontier.stream().map(this::point).toList()));
    List<ContainerTag<?>> groups = new ArrayList<>();
    for (PolicyResults policy : policies) {
      ContainerTag<?> marks = SeriesStyle.marks(policy, hint(policy));
      plot.add(whiskers(plot, policy));
      marks.with(plot.dot(frontier.contains(policy) ? "dot" : "dot hollow", point(policy), 6));
      groups.add(marks);
    }
    for (int i = 0; i < groups.size(); i++) {
      groups.get(i).with(plot.label(point(policies.get(i)), policies.get(i).label()));
      plot.add(groups.get(i));
    }
    return plot.svg();
  }

  private DomContent whiskers(Plot plot, PolicyResults policy) {
    Point at = point(policy);
    double dx = halfWidth(policy, Metric.ENERGY);
    double dy = halfWidth(policy, metric);
    String classes = policies.size() > MAX_WHISKERED ? "whisker faint" : "whisker";
    ContainerTag<?> marks = SeriesStyle.marks(policy, hint(policy));
    marks.with(
        plot.line(classes, List.of(new Point(at.x() - dx, at.y()), new Point(at.x() + dx, at.y()))),
        plot.line(
            classes, List.of(new Point(at.x(), at.y() - dy), new Point(at.x(), at.y() + dy))));
    return marks;
  }

  /** From the least energy to the most. */
  private List<PolicyResults> frontier() {
    return policies.stream()
        .filter(policy -> policies.stream().noneMatch(other -> beats(other, policy)))
        .sorted(comparingDouble(policy -> policy.badness(Metric.ENERGY)))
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
        policies.stream().mapToDouble(policy -> mean(policy, figure)).toArray());
  }

  private Point point(PolicyResults policy) {
    return new Point(mean(policy, Metric.ENERGY), mean(policy, metric));
  }

  private String hint(PolicyResults policy) {
    return "%s: %s, %s"
        .formatted(
            policy.label(),
            IntervalText.of(ranking, policy, metric).text(),
            IntervalText.of(ranking, policy, Metric.ENERGY).text());
  }

  /** Paired, since the spread between workloads moves all the entries alike. */
  private double halfWidth(PolicyResults policy, Metric figure) {
    return policy
        .minus(ranking.reference(), figure)
        .map(difference -> difference.interval().halfWidth())
        .orElse(0.0);
  }

  private static double mean(PolicyResults policy, Metric figure) {
    return policy.interval(figure).orElseThrow().mean();
  }
}
