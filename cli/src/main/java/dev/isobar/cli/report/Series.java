package dev.isobar.cli.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static java.util.stream.Collectors.joining;

import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.report.chart.Svg;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.IntStream;

/** A contender's look, which is the same in every chart. */
final class Series {
  private static final List<String> COLOURS =
      List.of(
          "#2563b8", "#e07b1a", "#1e9469", "#c93a4b", "#8457c5", "#8c5a3c", "#d454a8", "#1aa3bd",
          "#8a9412", "#5b6675");

  private static final List<String> DASHES = List.of("none", "7 3", "2 3");

  private Series() {}

  /** Colours, dashes once those run out, and the fading of the rest while one is pointed at. */
  static String styles(int contenders) {
    return IntStream.range(0, contenders)
        .mapToObj(
            index ->
"""
.c%1$s { --c: %2$s; --dash: %3$s; }
figure:has(.c%1$s:hover) .series:not(.c%1$s) { opacity: .13; }
figure:has(.c%1$s:hover) .c%1$s .whisker { opacity: 1; }
"""
                    .formatted(
                        index,
                        COLOURS.get(index % COLOURS.size()),
                        DASHES.get(index / COLOURS.size() % DASHES.size())))
        .collect(joining());
  }

  static ContainerTag<?> marks(PolicyResults standing, String hint) {
    return Svg.group("series c" + standing.index(), hint);
  }

  static DomContent key(PolicyResults standing) {
    ContainerTag<?> swatch = Svg.canvas(20, 8, "");
    swatch.with(Svg.line("curve", 0, 4, 20, 4));
    return span(swatch, span(standing.label())).withClass("key c" + standing.index());
  }

  static DomContent legend(List<PolicyResults> standings) {
    return div(each(standings, Series::key)).withClass("legend");
  }
}
