package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;

import dev.isobar.report.chart.Axis;
import dev.isobar.report.chart.Svg;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** The figure that ranks, as a bar from 0 for each entry. */
final class RankingChart {
  private static final int HEIGHT = 20;

  private final Ranking ranking;
  private final Metric metric;
  private final IntervalText text;
  private final List<Goal> goals;
  private final Axis axis;

  RankingChart(Ranking ranking) {
    this.ranking = ranking;
    this.metric = ranking.metric();
    this.text = new IntervalText(ranking);
    this.goals =
        ranking.criteria().goals().stream().filter(goal -> goal.metric() == metric).toList();
    DoubleSummaryStatistics range =
        DoubleStream.concat(
                goals.stream().mapToDouble(Goal::limit),
                ranking.policies().stream()
                    .flatMap(policy -> policy.estimate(metric).stream())
                    .flatMapToDouble(one -> DoubleStream.of(0, one.from(), one.to())))
            .summaryStatistics();
    this.axis =
        range.getCount() == 0
            ? Axis.linear("", metric.unit(), 0, 0, 1)
            : Axis.linear("", metric.unit(), range.getMin(), range.getMax(), 1);
  }

  DomContent draw() {
    return figure(
            each(ranking.policies(), this::row),
            each(
                goals,
                goal -> p("The dashed line is the goal: " + goal.bound() + ".").withClass("guide")))
        .withClass("bars")
        .withData("figure", metric.path());
  }

  private DomContent row(PolicyResults policy) {
    IntervalText.Cell value = text.of(policy, metric);
    ContainerTag<?> svg = Svg.canvas(HEIGHT, metric.title() + ": " + value.text());
    policy.estimate(metric).ifPresent(estimate -> svg.with(bar(policy, estimate)));
    for (Goal goal : goals) {
      double at = axis.position(goal.limit());
      svg.with(Svg.line("level", at, -3, at, HEIGHT + 3));
    }
    return div(SeriesStyle.key(policy), svg, span(value.mean()).withClass("mean"));
  }

  private DomContent bar(PolicyResults policy, Estimate estimate) {
    double zero = axis.position(0);
    double end = axis.position(estimate.mean());
    ContainerTag<?> marks = SeriesStyle.marks(policy, text.of(policy, metric).text());
    marks.with(
        Svg.box(
            ranking.eligible(policy) ? "bar" : "bar hollow",
            Math.min(zero, end),
            2,
            Math.abs(end - zero),
            HEIGHT - 4),
        Svg.line("axis", zero, 0, zero, HEIGHT),
        Svg.line(
            "span",
            axis.position(estimate.from()),
            HEIGHT / 2.0,
            axis.position(estimate.to()),
            HEIGHT / 2.0));
    return marks;
  }
}
