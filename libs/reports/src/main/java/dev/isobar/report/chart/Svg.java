package dev.isobar.report.chart;

import static j2html.TagCreator.tag;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;

/**
 * The few SVG elements that charts are made of. Text is escaped. Across, a position is a share of
 * the width; down, it is in pixels. So a chart fits any width while its text keeps its size.
 */
public final class Svg {
  /** The width of a path's own coordinates, which are stretched to that of the drawing. */
  private static final int PATH_WIDTH = 1000;

  private Svg() {}

  /** A drawing as wide as its container. */
  public static ContainerTag<?> canvas(int height, String description) {
    ContainerTag<?> svg = element("svg", "canvas");
    svg.attr("height", height);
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
    ContainerTag<?> line = element("line", classes);
    line.attr("x1", percent(x1));
    line.attr("y1", number(y1));
    line.attr("x2", percent(x2));
    line.attr("y2", number(y2));
    return line;
  }

  public static ContainerTag<?> box(
      String classes, double x, double y, double width, double height) {
    ContainerTag<?> box = element("rect", classes);
    box.attr("x", percent(x));
    box.attr("y", number(y));
    box.attr("width", percent(width));
    box.attr("height", number(height));
    return box;
  }

  public static ContainerTag<?> dot(String classes, double x, double y, double radius) {
    ContainerTag<?> dot = element("circle", classes);
    dot.attr("cx", percent(x));
    dot.attr("cy", number(y));
    dot.attr("r", number(radius));
    return dot;
  }

  /** The classes {@code middle} and {@code end} anchor it. */
  public static ContainerTag<?> text(String classes, double x, double y, String text) {
    ContainerTag<?> label = element("text", classes);
    label.attr("x", percent(x));
    label.attr("y", number(y));
    label.withText(text);
    return label;
  }

  /** A path through {@link #point}s, in a drawing of this height. */
  static DomContent path(String classes, String steps, int height) {
    ContainerTag<?> path = element("path", classes);
    path.attr("d", steps);
    ContainerTag<?> stretched = tag("svg");
    stretched.attr("viewBox", "0 0 " + PATH_WIDTH + " " + height);
    stretched.attr("preserveAspectRatio", "none");
    stretched.with(path);
    return stretched;
  }

  static String point(double x, double y) {
    return Math.round(x * PATH_WIDTH) + " " + number(y);
  }

  private static ContainerTag<?> element(String name, String classes) {
    ContainerTag<?> element = tag(name);
    element.withClass(classes);
    return element;
  }

  private static String percent(double share) {
    return Math.round(10_000 * share) / 100.0 + "%";
  }

  private static String number(double value) {
    return Double.toString(Math.round(10 * value) / 10.0);
  }
}
