package dev.isobar.report;

import static j2html.TagCreator.b;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static j2html.TagCreator.wbr;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.isobar.report.chart.Svg;
import dev.isobar.study.findings.PolicyResults;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An entry's number, colour and dashes, which are the same in every chart. Charts show the number
 * in place of the label, so that no label is cut and none depends on colour.
 */
final class SeriesStyle {
  private static final List<Integer> HUES = List.of(255, 55, 160, 15, 305, 205, 105, 345);
  private static final List<String> DASHES = List.of("none", "8 4", "2 4", "10 3 2 3", "4 2");

  private SeriesStyle() {}

  /** Colours, dashes, and the fading of the rest while one is pointed at. */
  static String styles(int entries) {
    return IntStream.range(0, entries)
        .mapToObj(
            index ->
"""
.c%1$s { --c: oklch(var(--tone) .15 %2$s); --dash: %3$s; }
figure:has(.c%1$s:hover) .series:not(.c%1$s) { opacity: .13; }
"""
                    .formatted(
                        index, HUES.get(index % HUES.size()), DASHES.get(index % DASHES.size())))
        .collect(joining());
  }

  static int number(PolicyResults policy) {
    return policy.index() + 1;
  }

  static ContainerTag<?> marks(PolicyResults policy, String hint) {
    return Svg.group("series c" + policy.index(), hint);
  }

  static DomContent key(PolicyResults policy) {
    return key(policy, each());
  }

  /** With a sample of each entry's line, in the order of their numbers. */
  static DomContent legend(List<PolicyResults> policies) {
    return div(each(
            policies.stream()
                .sorted(comparingInt(PolicyResults::index))
                .map(policy -> key(policy, swatch()))))
        .withClass("legend");
  }

  private static DomContent key(PolicyResults policy, DomContent swatch) {
    return span(b(Integer.toString(number(policy))), swatch, label(policy.label()))
        .withClass("key c" + policy.index());
  }

  /** A long one wraps before a power policy or a parameter. */
  private static DomContent label(String label) {
    return span(each(Stream.of(label.split("(?=[+:])", -1)).map(part -> each(wbr(), text(part)))))
        .withClass("label");
  }

  private static DomContent swatch() {
    ContainerTag<?> swatch = Svg.canvas(8, "");
    swatch.with(Svg.line("curve", 0, 4, 1, 4));
    return swatch;
  }
}
