package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.isobar.report.chart.Axis;
import dev.isobar.report.chart.Plot;
import dev.isobar.report.chart.Plot.Point;
import dev.isobar.study.findings.Criteria;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Study;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures that decide, along the last sweep, for each combination of the others. */
final class SweepCharts {
  /** Among more entries, only the leading one's points show their values. */
  private static final int MAX_VALUED = 3;

  /** A longer value, such as a YAML map, is named below the charts. */
  private static final int MAX_TICK_LENGTH = 10;

  private final Findings findings;
  private final Criteria criteria;
  private final IntervalText text;
  private final String path;

  SweepCharts(Findings findings) {
    List<String> paths = findings.study().sweptPaths();
    this.findings = findings;
    this.criteria = findings.criteria();
    this.text = new IntervalText(findings.overall());
    this.path = paths.get(paths.size() - 1);
  }

  DomContent draw() {
    Map<String, List<Ranking>> groups =
        findings.sortedRankings().stream()
            .collect(groupingBy(this::others, LinkedHashMap::new, toList()));
    List<Metric> charted = charted();
    return each(
        groups.entrySet(),
        group ->
            figure(
                group.getKey().isEmpty() ? each() : h3(group.getKey()),
                div(each(charted, metric -> chart(group.getValue(), metric))).withClass("pair"),
                longValues(values(group.getValue())),
                SeriesStyle.legend(group.getValue().get(0).policies())));
  }

  /** What ranks, what a goal limits, and energy or else time. */
  private List<Metric> charted() {
    Stream<Goal> decisive =
        criteria.service().stream()
            .filter(goal -> !findings.overall().policies().stream().allMatch(goal::metBy));
    return Stream.of(
            Stream.of(criteria.metric()),
            Stream.concat(criteria.stated().stream(), decisive).map(Goal::metric),
            Stream.of(
                criteria.metric() == Metric.ENERGY ? findings.figures().latency() : Metric.ENERGY))
        .flatMap(metrics -> metrics)
        .filter(metric -> metric != Metric.SERVERS)
        .distinct()
        .toList();
  }

  private String others(Ranking ranking) {
    Map<String, String> others = new LinkedHashMap<>(ranking.setting());
    others.remove(path);
    return Study.title(others);
  }

  private List<String> values(List<Ranking> along) {
    return along.stream().map(ranking -> ranking.setting().getOrDefault(path, "")).toList();
  }

  private static List<String> ticks(List<String> values) {
    return values.stream().allMatch(value -> value.length() <= MAX_TICK_LENGTH)
        ? values
        : IntStream.rangeClosed(1, values.size()).mapToObj(number -> "#" + number).toList();
  }

  private static DomContent longValues(List<String> values) {
    List<String> ticks = ticks(values);
    return ticks.equals(values)
        ? each()
        : p(IntStream.range(0, values.size())
                .mapToObj(i -> ticks.get(i) + " is " + values.get(i))
                .collect(joining("; ")))
            .withClass("guide");
  }

  private DomContent chart(List<Ranking> along, Metric metric) {
    List<Goal> goals = criteria.goals().stream().filter(goal -> goal.metric() == metric).toList();
    DoubleStream means =
        along.stream()
            .flatMap(ranking -> ranking.policies().stream())
            .flatMap(policy -> policy.estimate(metric).stream())
            .mapToDouble(Estimate::mean);
    List<PolicyResults> entries = along.get(0).policies();
    Plot plot =
        new Plot(
            Math.min(480, 250 + 8 * entries.size()),
            Axis.categories(path, ticks(values(along))),
            Axis.around(
                metric.title(),
                metric.unit(),
                DoubleStream.concat(means, goals.stream().mapToDouble(Goal::limit)).toArray()),
            metric.title() + " against " + path);
    goals.forEach(goal -> plot.level("goal", goal.limit(), "goal: " + goal.bound()));
    int leader = findings.overall().policies().get(0).index();
    List<DomContent> labels = new ArrayList<>();
    for (PolicyResults entry : entries) {
      List<PolicyResults> series =
          along.stream().map(ranking -> ranking.policy(entry.label())).toList();
      plot.add(curve(plot, series, metric));
      labels.add(
          labels(plot, series, metric, entries.size() <= MAX_VALUED || entry.index() == leader));
    }
    labels.forEach(plot::add);
    return plot.html();
  }

  private DomContent curve(Plot plot, List<PolicyResults> series, Metric metric) {
    ContainerTag<?> marks = SeriesStyle.marks(series.get(0), series.get(0).label());
    List<Point> points = points(series, metric);
    marks.with(plot.line("curve", points));
    for (Point at : points) {
      PolicyResults policy = series.get((int) at.x());
      Estimate estimate = policy.estimate(metric).orElseThrow();
      marks.with(
          plot.line(
              "whisker",
              List.of(new Point(at.x(), estimate.from()), new Point(at.x(), estimate.to()))),
          plot.dot(findings.overall().eligible(policy) ? "dot" : "dot hollow", at, 3.5));
    }
    return marks;
  }

  private DomContent labels(Plot plot, List<PolicyResults> series, Metric metric, boolean valued) {
    PolicyResults entry = series.get(0);
    ContainerTag<?> marks = SeriesStyle.marks(entry, entry.label());
    List<Point> points = points(series, metric);
    if (valued) {
      for (Point at : points) {
        marks.with(plot.value(at, text.of(series.get((int) at.x()), metric).mean()));
      }
    }
    if (!points.isEmpty() && findings.study().entries().size() > 1) {
      // Beside the first or the last point, in turn, so that each end has room for half of them.
      boolean first = entry.index() % 2 == 1;
      Point end = points.get(first ? 0 : points.size() - 1);
      Point beside = new Point(end.x() + (first ? -0.06 : 0.06) * series.size(), end.y());
      marks.with(plot.badge("badge", beside, SeriesStyle.number(entry)));
    }
    return marks;
  }

  private static List<Point> points(List<PolicyResults> series, Metric metric) {
    return IntStream.range(0, series.size())
        .boxed()
        .flatMap(x -> series.get(x).estimate(metric).map(one -> new Point(x, one.mean())).stream())
        .toList();
  }
}
