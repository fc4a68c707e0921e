package dev.isobar.report.chart;

import static java.util.stream.Collectors.joining;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;

/** Two axes and their grid. It turns values into marks, for its caller to group and add. */
public final class Plot {
  /** A pair of values. */
  public record Point(double x, double y) {}

  private record Box(double left, double right, double middle) {
    boolean overlaps(Box other) {
      return left < other.right && other.left < right && Math.abs(middle - other.middle) < LINE;
    }
  }

  private static final int LINE = 14;
  private static final double LETTER_WIDTH = 6.6;
  private static final int MAX_LABEL_LENGTH = 34;
  private static final int LEFT = 64;

  private final Axis x;
  private final Axis y;
  private final int right;
  private final int top;
  private final int bottom;
  private final ContainerTag<?> svg;
  private final List<Box> taken = new ArrayList<>();

  /** An axis with no title takes no room for one. */
  public Plot(int width, int height, Axis x, Axis y, String description) {
    this.x = x;
    this.y = y;
    this.right = width - 20;
    this.top = y.title().isEmpty() ? 8 : 30;
    this.bottom = height - (x.title().isEmpty() ? 20 : 42);
    this.svg = Svg.canvas(width, height, description);
    for (Axis.Tick tick : y.ticks()) {
      double at = down(tick.value());
      add(Svg.line("grid", LEFT, at, right, at));
      add(Svg.text("tick end", LEFT - 7, at + 4, tick.label()));
    }
    for (Axis.Tick tick : x.ticks()) {
      double at = across(tick.value());
      add(Svg.line("grid", at, top, at, bottom));
      add(Svg.text("tick middle", at, bottom + 15, Svg.shortened(tick.label(), 14)));
    }
    add(Svg.line("axis", LEFT, bottom, right, bottom));
    add(Svg.text("title middle", (LEFT + right) / 2.0, height - 6, x.title()));
    add(Svg.text("title", 4, 14, y.title()));
  }

  public void add(DomContent mark) {
    svg.with(mark);
  }

  public DomContent svg() {
    return svg;
  }

  public DomContent line(String classes, List<Point> points) {
    return Svg.path(classes, steps(points));
  }

  /** What lies between the points and the bottom. */
  public DomContent area(List<Point> points) {
    List<Point> outline = new ArrayList<>(points);
    outline.add(new Point(points.get(points.size() - 1).x(), y.min()));
    outline.add(new Point(points.get(0).x(), y.min()));
    return Svg.path("area", steps(outline));
  }

  /** Labels that come later keep clear of it. */
  public DomContent dot(String classes, Point at, double radius) {
    double centre = across(at.x());
    taken.add(new Box(centre - radius, centre + radius, down(at.y())));
    return Svg.dot(classes, centre, down(at.y()), radius);
  }

  /** A name beside a point, on the nearest free line, and a thread to the point. */
  public List<DomContent> label(Point at, String name) {
    String text = Svg.shortened(name, MAX_LABEL_LENGTH);
    double fromX = across(at.x());
    double fromY = down(at.y());
    double width = text.length() * LETTER_WIDTH;
    boolean leftward = fromX + 16 + width > right;
    double near = fromX + (leftward ? -16 : 16);
    double left = leftward ? near - width : near;
    for (int tried = 0; tried < bottom - top; tried++) {
      // Up, then down, ever further.
      int offset = (tried + 1) / 2 * (tried % 2 == 0 ? 3 : -3);
      Box box = new Box(left, left + width, fromY + offset);
      if (box.middle() > top
          && box.middle() < bottom - 6
          && taken.stream().noneMatch(box::overlaps)) {
        taken.add(box);
        return List.of(
            Svg.line(
                "thread",
                fromX + (leftward ? -7 : 7),
                fromY,
                near + (leftward ? 3 : -3),
                box.middle()),
            Svg.text(leftward ? "name end" : "name", near, box.middle() + 4, text));
      }
    }
    return List.of();
  }

  private String steps(List<Point> points) {
    return points.stream()
        .map(point -> Svg.point(across(point.x()), down(point.y())))
        .collect(joining(" ", points.isEmpty() ? "" : "M", ""));
  }

  private double across(double value) {
    return LEFT + x.position(value) * (right - LEFT);
  }

  private double down(double value) {
    return bottom - y.position(value) * (bottom - top);
  }
}
