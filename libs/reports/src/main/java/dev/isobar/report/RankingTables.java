package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import dev.isobar.core.model.Labels;
import dev.isobar.report.chart.Svg;
import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.stats.Interval;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One ranking's tables. */
final class RankingTables {
  private static final int BAR_WIDTH = 130;
  private static final int MAX_COLUMNS = 8;

  private final Ranking ranking;
  private final Map<Metric, List<PolicyResults>> leaders = new EnumMap<>(Metric.class);
  private final DoubleSummaryStatistics differences;

  RankingTables(Ranking ranking) {
    this.ranking = ranking;
    this.differences =
        ranking.policies().stream()
            .flatMap(policy -> policy.minus(ranking.reference(), ranking.metric()).stream())
            .map(Difference::interval)
            .flatMapToDouble(one -> DoubleStream.of(0, one.mean(), one.low(), one.high()))
            .filter(Double::isFinite)
            .summaryStatistics();
  }

  /** The ranking figure with its paired differences, then a few others. */
  DomContent ranked(List<Metric> headlines) {
    return grid(
        "ranking",
        each(
            th(ranking.metric().title()),
            th("Paired difference from " + ranking.reference().label())
                .withColspan("3")
                .withClass("centred"),
            each(headlines, metric -> th(metric.title()))),
        policy ->
            each(
                cell(policy, ranking.metric()),
                difference(policy),
                each(headlines, metric -> cell(policy, metric))));
  }

  /** As a few tables of about equal width, which fit the page. */
  DomContent figures(List<Metric> metrics) {
    int tables = 1 + (metrics.size() - 1) / MAX_COLUMNS;
    return each(
        IntStream.range(0, tables)
            .mapToObj(
                i ->
                    figureTable(
                        metrics.subList(
                            i * metrics.size() / tables, (i + 1) * metrics.size() / tables))));
  }

  private DomContent figureTable(List<Metric> metrics) {
    return grid(
        "figures",
        each(metrics, metric -> th(metric.title())),
        policy -> each(metrics, metric -> cell(policy, metric)));
  }

  private DomContent grid(
      String name, DomContent headings, Function<PolicyResults, DomContent> cells) {
    return div(table(
                thead(tr(th("Policy"), headings)),
                tbody(
                    each(
                        ranking.policies(),
                        policy -> tr(th(SeriesStyle.key(policy)), cells.apply(policy)))))
            .withClass(name))
        .withClass("scrolls");
  }

  private DomContent cell(PolicyResults policy, Metric metric) {
    List<PolicyResults> leading = leaders.computeIfAbsent(metric, ranking::leaders);
    boolean leads = leading.size() < ranking.policies().size() && leading.contains(policy);
    return td(content(IntervalText.of(ranking, policy, metric))).withCondClass(leads, "leads");
  }

  private static DomContent content(IntervalText cell) {
    return each(span(cell.mean()), small(cell.margin()));
  }

  private DomContent difference(PolicyResults policy) {
    Difference difference = policy.minus(ranking.reference(), ranking.metric()).orElse(null);
    if (difference == null) {
      return td(content(IntervalText.NO_VALUE)).withColspan("3");
    }
    boolean reference = policy.index() == ranking.reference().index();
    return each(
        reference ? td() : td(content(IntervalText.of(ranking, difference))),
        td(bar(policy, difference.interval())).withClass("bar"),
        td(span(reference ? "reference" : difference.verdict().words())
                .withClass("verdict " + Labels.of(difference.verdict())))
            .withClass("worded"));
  }

  private DomContent bar(PolicyResults policy, Interval interval) {
    double range = differences.getMax() - differences.getMin();
    DoubleUnaryOperator across =
        value -> 6 + (BAR_WIDTH - 12) * (range == 0 ? 0.5 : (value - differences.getMin()) / range);
    ContainerTag<?> marks = SeriesStyle.marks(policy, policy.label());
    if (interval.halfWidth() != null) {
      double low = across.applyAsDouble(interval.low());
      marks.with(Svg.line("span", low, 15, across.applyAsDouble(interval.high()), 15));
    }
    marks.with(Svg.dot("dot", across.applyAsDouble(interval.mean()), 15, 4.5));
    ContainerTag<?> svg = Svg.canvas(BAR_WIDTH, 30, "The difference and its interval, against 0");
    svg.with(Svg.line("axis", across.applyAsDouble(0), 0, across.applyAsDouble(0), 30), marks);
    return svg;
  }
}
