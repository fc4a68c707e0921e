package dev.isobar.report;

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
import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import j2html.tags.DomContent;
import j2html.tags.specialized.TdTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One ranking's tables. Where a page is narrow, each row's cells wrap below its label. */
final class RankingTables {
  private record Column(String title, Function<PolicyResults, TdTag> cell) {}

  private static final int MAX_COLUMNS = 7;

  private final Ranking ranking;
  private final IntervalText text;

  RankingTables(Ranking ranking) {
    this.ranking = ranking;
    this.text = new IntervalText(ranking);
  }

  /** The ranking figure with its paired differences, then a few others. */
  DomContent ranked() {
    List<Column> columns = new ArrayList<>(figureColumns(ranking.criteria().columns()));
    columns.add(1, new Column("Paired difference", this::difference));
    return grid("ranking", ranking.policies(), columns, this::standing);
  }

  /** Every entry at every setting, in the order given. */
  DomContent acrossSettings(List<PolicyResults> rows) {
    List<Column> columns = new ArrayList<>();
    for (String path : rows.get(0).setting().keySet()) {
      columns.add(new Column(path, policy -> td(policy.setting().get(path)).withClass("swept")));
    }
    columns.addAll(figureColumns(ranking.criteria().columns()));
    return grid("sweep", rows, columns, this::standing);
  }

  /** As a few tables of about equal width, which fit the page. */
  DomContent figures(List<Metric> metrics) {
    int tables = 1 + (metrics.size() - 1) / MAX_COLUMNS;
    return each(
        IntStream.range(0, tables)
            .mapToObj(
                i ->
                    metrics.subList(i * metrics.size() / tables, (i + 1) * metrics.size() / tables))
            .map(some -> grid("figures", ranking.policies(), figureColumns(some), one -> each())));
  }

  private static DomContent grid(
      String name,
      List<PolicyResults> rows,
      List<Column> columns,
      Function<PolicyResults, DomContent> remark) {
    return table(
            thead(tr(th("Policy"), each(columns, column -> th(column.title())))),
            tbody(
                each(
                    rows,
                    policy ->
                        tr(
                            th(SeriesStyle.key(policy), remark.apply(policy)),
                            each(
                                columns,
                                column ->
                                    column
                                        .cell()
                                        .apply(policy)
                                        .withData("title", column.title()))))))
        .withClass(name)
        .withStyle("--columns: " + columns.size());
  }

  private DomContent standing(PolicyResults policy) {
    if (ranking.best().filter(policy::is).isPresent()) {
      return span("best").withClass("standing best");
    }
    return ranking.eligible(policy)
        ? each()
        : span("misses the goals").withClass("standing misses");
  }

  private List<Column> figureColumns(List<Metric> metrics) {
    return metrics.stream().map(this::figureColumn).toList();
  }

  private Column figureColumn(Metric metric) {
    Optional<Double> leading = leading(metric);
    return new Column(
        metric.title(),
        policy -> {
          boolean misses =
              ranking.criteria().missed(policy).stream().anyMatch(goal -> goal.metric() == metric);
          boolean leads =
              ranking.eligible(policy) && leading.equals(Optional.of(policy.badness(metric)));
          return td(content(text.of(policy, metric)))
              .withCondClass(misses || leads, misses ? "misses" : "leads");
        });
  }

  /** The best mean among the entries that meet the goals, unless theirs all read alike. */
  private Optional<Double> leading(Metric metric) {
    List<PolicyResults> eligible = ranking.policies().stream().filter(ranking::eligible).toList();
    // A lower floor is no merit.
    return metric == Metric.ENERGY_FLOOR
            || metric == Metric.CARBON_FLOOR
            || eligible.stream().map(policy -> text.of(policy, metric).mean()).distinct().count()
                < 2
        ? Optional.empty()
        : eligible.stream().map(policy -> policy.badness(metric)).min(Double::compare);
  }

  private TdTag difference(PolicyResults policy) {
    if (policy.is(ranking.reference())) {
      return td(span("reference").withClass("verdict"));
    }
    Difference difference =
        ranking.difference(policy, ranking.reference(), ranking.metric()).orElse(null);
    return difference == null
        ? td(content(IntervalText.Cell.NO_VALUE))
        : td(
            content(text.of(difference)),
            span(difference.verdict().words())
                .withClass("verdict " + Labels.of(difference.verdict())));
  }

  private static DomContent content(IntervalText.Cell cell) {
    return each(span(cell.mean()).withClass("mean"), small(cell.range()));
  }
}
