package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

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
    this.time = Axis.linear("", Unit.SECONDS, start(), most(Sample::seconds), 3);
    this.columns =
        List.of(
            column("Power", Unit.WATTS, Sample::watts),
            column("Cores busy", Unit.SHARE, Sample::busyShare),
            column("Jobs waiting", Unit.NUMBER, Sample::waitingJobs));
  }

  DomContent draw() {
    return each(
        policies,
        policy ->
            div(SeriesStyle.key(policy), each(columns, column -> panel(policy, column)))
                .withClass("timeline"));
  }

  private Column column(String title, Unit unit, ToDoubleFunction<Sample> value) {
    return new Column(Axis.linear(title, unit, 0, 1.05 * most(value), 2), title, value);
  }

  private DomContent panel(PolicyResults policy, Column column) {
    String description = column.title() + " under " + policy.label();
    Plot plot = new Plot(80, time, column.axis(), description);
    List<Point> points =
        policy.runs().get(0).timeline().stream()
            .map(sample -> new Point(sample.seconds(), column.value().applyAsDouble(sample)))
            .toList();
    if (!points.isEmpty()) {
      ContainerTag<?> marks = SeriesStyle.marks(policy, description);
      marks.with(plot.area(points), plot.line("trace", points));
      plot.add(marks);
    }
    return plot.html();
  }

  private double start() {
    return policies.get(0).runs().get(0).timeline().stream()
        .mapToDouble(Sample::seconds)
        .min()
        .orElse(0);
  }

  private double most(ToDoubleFunction<Sample> value) {
    return policies.stream()
        .flatMap(policy -> policy.runs().get(0).timeline().stream())
        .mapToDouble(value)
        .max()
        .orElse(0);
  }
}
