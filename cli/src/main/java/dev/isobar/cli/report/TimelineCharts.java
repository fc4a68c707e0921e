package dev.isobar.cli.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h4;

import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.cli.compare.findings.Run.Sample;
import dev.isobar.cli.report.chart.Axis;
import dev.isobar.cli.report.chart.Plot;
import dev.isobar.cli.report.chart.Plot.Point;
import dev.isobar.text.Unit;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Power, load and queue over time: a row for each contender, on shared scales. */
final class TimelineCharts {
  private record Column(Axis axis, String title, ToDoubleFunction<Sample> value) {}

  private final List<PolicyResults> standings;
  private final Axis time;
  private final List<Column> columns;

  TimelineCharts(Ranking ranking) {
    this.standings = ranking.standings();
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
                    standings,
                    standing ->
                        each(
                            Series.key(standing),
                            each(columns, column -> panel(standing, column)))))
            .withClass("timelines"))
        .withClass("scrolls");
  }

  private Column column(String title, Unit unit, ToDoubleFunction<Sample> value) {
    return new Column(Axis.linear("", unit, 0, 1.05 * most(value), 3), title, value);
  }

  private DomContent panel(PolicyResults standing, Column column) {
    String description = column.title() + " under " + standing.label();
    Plot plot = new Plot(310, 100, time, column.axis(), description);
    List<Point> points =
        standing.runs().get(0).timeline().stream()
            .map(sample -> new Point(sample.seconds(), column.value().applyAsDouble(sample)))
            .toList();
    if (!points.isEmpty()) {
      ContainerTag<?> marks = Series.marks(standing, description);
      marks.with(plot.area(points), plot.line("trace", points));
      plot.add(marks);
    }
    return plot.svg();
  }

  private double most(ToDoubleFunction<Sample> value) {
    return standings.stream()
        .flatMap(standing -> standing.runs().get(0).timeline().stream())
        .mapToDouble(value)
        .max()
        .orElse(0);
  }
}
