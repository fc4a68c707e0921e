package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h3;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.isobar.report.chart.Axis;
import dev.isobar.report.chart.Plot;
import dev.isobar.report.chart.Plot.Point;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.stats.Interval;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ranking figure and energy along the last sweep, for each combination of the others. */
final class SweepCharts {
  private final Findings findings;
  private final String path;

  SweepCharts(Findings findings) {
    List<String> paths = findings.study().sweptPaths();
    this.findings = findings;
    this.path = paths.get(paths.size() - 1);
  }

  DomContent draw() {
    Map<String, List<Ranking>> groups =
        findings.rankings().stream()
            .collect(groupingBy(this::others, LinkedHashMap::new, toList()));
    Metric first = findings.rankedBy() == Metric.ENERGY ? findings.latency() : findings.rankedBy();
    return each(
        groups.entrySet(),
        group ->
            figure(
                group.getKey().isEmpty() ? each() : h3(group.getKey()),
                div(chart(group.getValue(), first), chart(group.getValue(), Metric.ENERGY))
                    .withClass("pair"),
                SeriesStyle.legend(group.getValue().get(0).policies())));
  }

  private String others(Ranking ranking) {
    return ranking.setting().entrySet().stream()
        .filter(swept -> !swept.getKey().equals(path))
        .map(swept -> swept.getKey() + " = " + swept.getValue())
        .collect(joining(", "));
  }

  private DomContent chart(List<Ranking> along, Metric metric) {
    double[] means =
        along.stream()
            .flatMap(ranking -> ranking.policies().stream())
            .flatMap(policy -> policy.interval(metric).stream())
            .mapToDouble(Interval::mean)
            .toArray();
    List<String> values =
        along.stream().map(ranking -> ranking.setting().getOrDefault(path, "")).toList();
    Plot plot =
        new Plot(
            540,
            320,
            Axis.categories(path, values),
            Axis.around(metric.title(), metric.unit(), means),
            metric.title() + " against " + path);
    for (PolicyResults entry : along.get(0).policies()) {
      plot.add(series(plot, along, entry, metric));
    }
    return plot.svg();
  }

  private static DomContent series(
      Plot plot, List<Ranking> along, PolicyResults entry, Metric metric) {
    ContainerTag<?> marks = SeriesStyle.marks(entry, entry.label());
    List<Point> points = new ArrayList<>();
    for (int x = 0; x < along.size(); x++) {
      Interval interval =
          along.get(x).policies().stream()
              .filter(policy -> policy.index() == entry.index())
              .flatMap(policy -> policy.interval(metric).stream())
              .findFirst()
              .orElse(null);
      if (interval != null) {
        Point at = new Point(x, interval.mean());
        points.add(at);
        marks.with(plot.dot("dot", at, 4));
        if (interval.halfWidth() != null) {
          marks.with(
              plot.line(
                  "whisker", List.of(new Point(x, interval.low()), new Point(x, interval.high()))));
        }
      }
    }
    marks.with(plot.line("curve", points));
    return marks;
  }
}
