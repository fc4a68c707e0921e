package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Comparator.comparingInt;

import dev.isobar.core.result.Result;
import dev.isobar.report.chart.Svg;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.text.NumberFormats;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How busy each entry kept each site, with the largest sites on the left. */
final class SiteHeatMap {
  private static final int ROW = 24;
  private static final int MAX_COLUMNS = 200;

  /** As many as a phone has room to name and number. */
  private static final int MAX_NUMBERED = 8;

  private final List<PolicyResults> policies;
  private final List<Integer> cores;
  private final List<Result.SiteResult> sites;

  /** The sites of each column: one, unless there are too many. */
  private final List<List<Integer>> columns;

  private final double[][] busy;
  private final double fullest;

  SiteHeatMap(Ranking ranking) {
    policies = ranking.policies();
    cores = ranking.rounds().get(0).siteCores();
    sites = policies.get(0).runs().get(0).sites();
    List<Integer> order =
        IntStream.range(0, cores.size())
            .boxed()
            .sorted(comparingInt(site -> -cores.get(site)))
            .toList();
    int count = Math.min(order.size(), MAX_COLUMNS);
    columns =
        IntStream.range(0, count)
            .mapToObj(i -> order.subList(i * order.size() / count, (i + 1) * order.size() / count))
            .toList();
    busy =
        policies.stream()
            .map(policy -> columns.stream().mapToDouble(column -> busy(policy, column)).toArray())
            .toArray(double[][]::new);
    double most = Arrays.stream(busy).flatMapToDouble(Arrays::stream).max().orElse(0);
    fullest = Math.max(1, Math.ceil(most * 10 - 1e-9)) / 10;
  }

  DomContent draw() {
    return figure(
            div(span(), headings()),
            each(IntStream.range(0, policies.size()).mapToObj(this::row)),
            p("The darkest shade is %s busy.".formatted(NumberFormats.percent(fullest)))
                .withClass("guide"))
        .withClass("heat");
  }

  /** Every site if they are few, or else the largest and the smallest. */
  private DomContent headings() {
    boolean few = columns.size() <= MAX_NUMBERED;
    List<List<Integer>> named =
        few ? columns : List.of(columns.get(0), columns.get(columns.size() - 1));
    return div(each(named, column -> heading(column.get(0))))
        .withClass(few ? "names" : "names ends");
  }

  private DomContent heading(int site) {
    String noun = cores.get(site) == 1 ? " core" : " cores";
    return div(text(sites.get(site).name()), small(NumberFormats.count(cores.get(site)) + noun));
  }

  private DomContent row(int row) {
    PolicyResults policy = policies.get(row);
    ContainerTag<?> svg = Svg.canvas(ROW, "Utilisation of each site under " + policy.label());
    IntStream.range(0, columns.size()).forEach(column -> svg.with(cell(row, column)));
    return div(SeriesStyle.key(policy), svg);
  }

  private DomContent cell(int row, int column) {
    List<Integer> shown = columns.get(column);
    double share = busy[row][column];
    String others = shown.size() == 1 ? "" : " and " + (shown.size() - 1) + " more";
    ContainerTag<?> cell =
        Svg.group(
            "cell", sites.get(shown.get(0)).name() + others + ": " + NumberFormats.percent(share));
    double width = 1.0 / columns.size();
    ContainerTag<?> box = Svg.box("shade", column * width, 0, width, ROW);
    box.attr("fill", shade(share / fullest));
    cell.with(box);
    if (columns.size() <= MAX_NUMBERED) {
      String classes = share / fullest > 0.6 ? "middle on-dark" : "middle on-light";
      cell.with(Svg.text(classes, (column + 0.5) * width, 16, Math.round(100 * share) + "%"));
    }
    return cell;
  }

  /** From pale sand through teal to dark blue, ever darker, so that it also reads in grey. */
  private static String shade(double depth) {
    return "oklch(%s%% %s %s)"
        .formatted(
            Math.round(97 - 65 * depth),
            Math.round(30 + 95 * Math.sqrt(depth)) / 1000.0,
            Math.round(105 + 165 * depth));
  }

  private static double busy(PolicyResults policy, List<Integer> column) {
    return policy.runs().stream()
        .flatMap(run -> column.stream().map(run.sites()::get))
        .mapToDouble(Result.SiteResult::utilization)
        .average()
        .orElse(0);
  }
}
