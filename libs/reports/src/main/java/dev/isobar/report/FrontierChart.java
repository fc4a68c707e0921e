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

/** One figure against another, and the entries that no other beats on both. */
final class FrontierChart {
  private final Ranking ranking;
  private final Metric across;
  private final Metric up;
  private final List<PolicyResults> policies;

  FrontierChart(Ranking ranking, Metric across, Metric up) {
    this.ranking = ranking;
    this.across = across;
    this.up = up;
    this.policies =
        ranking.policies().stream()
            .filter(
                policy -> policy.estimate(across).isPresent() && policy.estimate(up).isPresent())
            .toList();
  }

  DomContent draw() {
    Plot plot =
        new Plot(
            Math.min(640, 240 + 8 * policies.size()),
            axis(across),
            axis(up),
            up.title() + " against " + across.phrase());
    plot.add(plot.line("frontier", frontier().stream().map(this::point).toList()));
    IntervalText text = new IntervalText(ranking);
    for (PolicyResults policy : policies) {
      plot.add(SeriesStyle.marks(policy, policy.label()).with(plot.dot("dot", point(policy), 2.5)));
    }
    List<DomContent> badges = new ArrayList<>();
    for (PolicyResults policy : policies) {
      ContainerTag<?> marks =
          SeriesStyle.marks(
              policy,
              "%s: %s, %s"
                  .formatted(
                      policy.label(), text.of(policy, up).text(), text.of(policy, across).text()));
      marks.with(
          plot.badge(
              ranking.eligible(policy) ? "badge" : "badge hollow",
              point(policy),
              SeriesStyle.number(policy)));
      badges.add(marks);
    }
    badges.forEach(plot::add);
    return plot.html();
  }

  /** Of the entries that meet the goals, from left to right. */
  private List<PolicyResults> frontier() {
    List<PolicyResults> eligible = policies.stream().filter(ranking::eligible).toList();
    return eligible.stream()
        .filter(policy -> eligible.stream().noneMatch(other -> beats(other, policy)))
        .sorted(comparingDouble(policy -> mean(policy, across)))
        .toList();
  }

  private boolean beats(PolicyResults one, PolicyResults other) {
    double x = one.badness(across) - other.badness(across);
    double y = one.badness(up) - other.badness(up);
    return x <= 0 && y <= 0 && (x < 0 || y < 0);
  }

  private Axis axis(Metric figure) {
    return Axis.around(
        figure.title(),
        figure.unit(),
        policies.stream().mapToDouble(policy -> mean(policy, figure)).toArray());
  }

  private Point point(PolicyResults policy) {
    return new Point(mean(policy, across), mean(policy, up));
  }

  private static double mean(PolicyResults policy, Metric figure) {
    return policy.estimate(figure).orElseThrow().mean();
  }
}
