package dev.isobar.cli.report;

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

import dev.isobar.cli.compare.findings.Difference;
import dev.isobar.cli.compare.findings.Metric;
import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.cli.report.chart.Svg;
import dev.isobar.cli.stats.Interval;
import dev.isobar.core.model.Labels;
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
        ranking.standings().stream()
            .flatMap(standing -> standing.minus(ranking.reference(), ranking.metric()).stream())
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
        standing ->
            each(
                cell(standing, ranking.metric()),
                difference(standing),
                each(headlines, metric -> cell(standing, metric))));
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
        standing -> each(metrics, metric -> cell(standing, metric)));
  }

  private DomContent grid(
      String name, DomContent headings, Function<PolicyResults, DomContent> cells) {
    return div(table(
                thead(tr(th("Policy"), headings)),
                tbody(
                    each(
                        ranking.standings(),
                        standing -> tr(th(Series.key(standing)), cells.apply(standing)))))
            .withClass(name))
        .withClass("scrolls");
  }

  private DomContent cell(PolicyResults standing, Metric metric) {
    List<PolicyResults> leading = leaders.computeIfAbsent(metric, ranking::leaders);
    boolean leads = leading.size() < ranking.standings().size() && leading.contains(standing);
    return td(content(Cell.of(ranking, standing, metric))).withCondClass(leads, "leads");
  }

  private static DomContent content(Cell cell) {
    return each(span(cell.mean()), small(cell.margin()));
  }

  private DomContent difference(PolicyResults standing) {
    Difference difference = standing.minus(ranking.reference(), ranking.metric()).orElse(null);
    if (difference == null) {
      return td(content(Cell.NO_VALUE)).withColspan("3");
    }
    boolean reference = standing.index() == ranking.reference().index();
    return each(
        reference ? td() : td(content(Cell.of(ranking, difference))),
        td(bar(standing, difference.interval())).withClass("bar"),
        td(span(reference ? "reference" : difference.verdict().words())
                .withClass("verdict " + Labels.of(difference.verdict())))
            .withClass("worded"));
  }

  private DomContent bar(PolicyResults standing, Interval interval) {
    double range = differences.getMax() - differences.getMin();
    DoubleUnaryOperator across =
        value -> 6 + (BAR_WIDTH - 12) * (range == 0 ? 0.5 : (value - differences.getMin()) / range);
    ContainerTag<?> marks = Series.marks(standing, standing.label());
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
