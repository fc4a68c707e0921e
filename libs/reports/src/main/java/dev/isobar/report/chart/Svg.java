package dev.isobar.report.chart;

import static j2html.TagCreator.tag;

import j2html.tags.ContainerTag;

/** The few SVG elements that charts are made of. Text is escaped. */
public final class Svg {
  private Svg() {}

  /** A drawing that scales to its container. */
  public static ContainerTag<?> canvas(int width, int height, String description) {
    ContainerTag<?> svg = tag("svg");
    svg.attr("viewBox", "0 0 " + width + " " + height);
    svg.attr("role", "img");
    svg.attr("aria-label", description);
    return svg;
  }

  /** Elements that share a class, and a text to show under the pointer. */
  public static ContainerTag<?> group(String classes, String hint) {
    ContainerTag<?> group = element("g", classes);
    group.with(tag("title").withText(hint));
    return group;
  }

  public static ContainerTag<?> line(String classes, double x1, double y1, double x2, double y2) {
    return path(classes, "M" + point(x1, y1) + "L" + point(x2, y2));
  }

  public static ContainerTag<?> box(
      String classes, double x, double y, double width, double height) {
    return path(
        classes,
        "M%sh%sv%sh%sz".formatted(point(x, y), number(width), number(height), number(-width)));
  }

  public static ContainerTag<?> dot(String classes, double x, double y, double radius) {
    ContainerTag<?> dot = element("circle", classes);
    dot.attr("cx", number(x));
    dot.attr("cy", number(y));
    dot.attr("r", number(radius));
    return dot;
  }

  /** The classes {@code middle} and {@code end} anchor it. */
  public static ContainerTag<?> text(String classes, double x, double y, String text) {
    ContainerTag<?> label = element("text", classes);
    label.attr("x", number(x));
    label.attr("y", number(y));
    label.withText(text);
    return label;
  }

  /** Cuts a long name, of which the hint has the whole. */
  public static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  static ContainerTag<?> path(String classes, String steps) {
    ContainerTag<?> path = element("path", classes);
    path.attr("d", steps);
    return path;
  }

  static String point(double x, double y) {
    return number(x) + " " + number(y);
  }

  private static ContainerTag<?> element(String name, String classes) {
    ContainerTag<?> element = tag(name);
    element.withClass(classes);
    return element;
  }

  private static String number(double value) {
    return Double.toString(Math.round(10 * value) / 10.0);
  }
}
