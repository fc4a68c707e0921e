package dev.isobar.report;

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
  private static final int WIDTH = 1080;
  private static final int LEFT = 230;
  private static final int TOP = 36;
  private static final int ROW = 26;
  private static final int MAX_COLUMNS = 200;
  private static final int MAX_COLUMN_WIDTH = 170;
  private static final int MIN_NUMBERED_WIDTH = 38;
  private static final int NAME_WIDTH = 110;
  private static final int SHADES = 20;

  private final List<PolicyResults> policies;
  private final List<Integer> cores;
  private final List<Result.SiteResult> sites;

  /** The sites of each column: one, unless there are too many. */
  private final List<List<Integer>> columns;

  private final double columnWidth;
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
    columnWidth = Math.min(MAX_COLUMN_WIDTH, (double) (WIDTH - LEFT) / count);
    busy =
        policies.stream()
            .map(policy -> columns.stream().mapToDouble(column -> busy(policy, column)).toArray())
            .toArray(double[][]::new);
    double most = Arrays.stream(busy).flatMapToDouble(Arrays::stream).max().orElse(0);
    fullest = Math.max(1, Math.ceil(most * 10 - 1e-9)) / 10;
  }

  DomContent draw() {
    int bottom = TOP + ROW * policies.size();
    ContainerTag<?> svg = Svg.canvas(WIDTH, bottom + 36, "Utilisation of each site");
    int stride = (int) Math.ceil(columnWidth >= MIN_NUMBERED_WIDTH ? 1 : NAME_WIDTH / columnWidth);
    for (int column = 0; column + stride <= columns.size(); column += stride) {
      int site = columns.get(column).get(0);
      double x = LEFT + (column + (stride == 1 ? 0.5 : 0)) * columnWidth;
      String noun = cores.get(site) == 1 ? " core" : " cores";
      String anchor = stride == 1 ? " middle" : "";
      int letters = (int) (stride * columnWidth / 7);
      svg.with(
          Svg.text("name" + anchor, x, 13, Svg.shortened(sites.get(site).name(), letters)),
          Svg.text(
              "tick" + anchor,
              x,
              28,
              NumberFormats.count(cores.get(site)) + (letters > 9 ? noun : "")));
    }
    for (int row = 0; row < policies.size(); row++) {
      String label = Svg.shortened(policies.get(row).label(), 32);
      svg.with(Svg.text("name end", LEFT - 10, TOP + ROW * row + 16, label));
      for (int column = 0; column < columns.size(); column++) {
        svg.with(cell(row, column));
      }
    }
    for (int shade = 0; shade <= SHADES; shade++) {
      svg.with(shaded((double) shade / SHADES, LEFT + 10 * shade, bottom + 14, 10.5, 12));
    }
    svg.with(
        Svg.text("tick end", LEFT - 10, bottom + 24, "0%"),
        Svg.text(
            "tick",
            LEFT + 10 * SHADES + 20,
            bottom + 24,
            NumberFormats.percent(fullest) + " of cores busy"));
    return svg;
  }

  private DomContent cell(int row, int column) {
    List<Integer> shown = columns.get(column);
    double share = busy[row][column];
    String others = shown.size() == 1 ? "" : " and " + (shown.size() - 1) + " more";
    ContainerTag<?> cell =
        Svg.group(
            "cell", sites.get(shown.get(0)).name() + others + ": " + NumberFormats.percent(share));
    boolean numbered = columnWidth >= MIN_NUMBERED_WIDTH;
    double x = LEFT + column * columnWidth;
    double y = TOP + ROW * row;
    cell.with(shaded(share / fullest, x, y, columnWidth + (numbered ? -2 : 0.4), ROW - 2));
    if (numbered) {
      String classes = share / fullest > 0.6 ? "value middle light" : "value middle";
      cell.with(Svg.text(classes, x + columnWidth / 2, y + 16, Math.round(100 * share) + "%"));
    }
    return cell;
  }

  /** From pale sand through teal to dark blue, ever darker, so that it also reads in grey. */
  private static DomContent shaded(double depth, double x, double y, double width, double height) {
    ContainerTag<?> box = Svg.box("shade", x, y, width, height);
    box.attr(
        "fill",
        "oklch(%s%% %s %s)"
            .formatted(
                Math.round(97 - 65 * depth),
                Math.round(30 + 95 * Math.sqrt(depth)) / 1000.0,
                Math.round(105 + 165 * depth)));
    return box;
  }

  private static double busy(PolicyResults policy, List<Integer> column) {
    return policy.runs().stream()
        .flatMap(run -> column.stream().map(run.sites()::get))
        .mapToDouble(Result.SiteResult::utilization)
        .average()
        .orElse(0);
  }
}
