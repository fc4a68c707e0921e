package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h4;

import dev.isobar.report.chart.Axis;
import dev.isobar.report.chart.Plot;
import dev.isobar.report.chart.Plot.Point;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.RunSummary.Sample;
import dev.isobar.text.Unit;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Power, load and queue over time: a row for each entry, on shared scales. */
final class TimelineCharts {
  private record Column(Axis axis, String title, ToDoubleFunction<Sample> value) {}

  private final List<PolicyResults> policies;
  private final Axis time;
  private final List<Column> columns;

  TimelineCharts(Ranking ranking) {
    this.policies = ranking.policies();
    this.time = Axis.linear("", Unit.SECONDS, 0, most(Sample::seconds), 4);
    this.columns =
        List.of(
            column("Power", Unit.WATTS, Sample::watts),
            column("Cores busy", Unit.SHARE, Sample::busyShare),
            column("Jobs queued", Unit.NUMBER, sample -> (double) sample.queuedJobs()));
  }

  DomContent draw() {
    return div(div(
                div(),
                each(columns, column -> h4(column.title())),
                each(
                    policies,
                    policy ->
                        each(
                            SeriesStyle.key(policy),
                            each(columns, column -> panel(policy, column)))))
            .withClass("timelines"))
        .withClass("scrolls");
  }

  private Column column(String title, Unit unit, ToDoubleFunction<Sample> value) {
    return new Column(Axis.linear("", unit, 0, 1.05 * most(value), 3), title, value);
  }

  private DomContent panel(PolicyResults policy, Column column) {
    String description = column.title() + " under " + policy.label();
    Plot plot = new Plot(310, 100, time, column.axis(), description);
    List<Point> points =
        policy.runs().get(0).timeline().stream()
            .map(sample -> new Point(sample.seconds(), column.value().applyAsDouble(sample)))
            .toList();
    if (!points.isEmpty()) {
      ContainerTag<?> marks = SeriesStyle.marks(policy, description);
      marks.with(plot.area(points), plot.line("trace", points));
      plot.add(marks);
    }
    return plot.svg();
  }

  private double most(ToDoubleFunction<Sample> value) {
    return policies.stream()
        .flatMap(policy -> policy.runs().get(0).timeline().stream())
        .mapToDouble(value)
        .max()
        .orElse(0);
  }
}
