package dev.isobar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static java.util.stream.Collectors.joining;

import dev.isobar.report.chart.Svg;
import dev.isobar.study.findings.PolicyResults;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.IntStream;

/** An entry's colour and dashes, which are the same in every chart. */
final class SeriesStyle {
  private static final List<String> COLOURS =
      List.of(
          "#2563b8", "#e07b1a", "#1e9469", "#c93a4b", "#8457c5", "#8c5a3c", "#d454a8", "#1aa3bd",
          "#8a9412", "#5b6675");

  private static final List<String> DASHES = List.of("none", "7 3", "2 3");

  private SeriesStyle() {}

  /** Colours, dashes once those run out, and the fading of the rest while one is pointed at. */
  static String styles(int entries) {
    return IntStream.range(0, entries)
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

  static ContainerTag<?> marks(PolicyResults policy, String hint) {
    return Svg.group("series c" + policy.index(), hint);
  }

  static DomContent key(PolicyResults policy) {
    ContainerTag<?> swatch = Svg.canvas(20, 8, "");
    swatch.with(Svg.line("curve", 0, 4, 20, 4));
    return span(swatch, span(policy.label())).withClass("key c" + policy.index());
  }

  static DomContent legend(List<PolicyResults> policies) {
    return div(each(policies, SeriesStyle::key)).withClass("legend");
  }
}
