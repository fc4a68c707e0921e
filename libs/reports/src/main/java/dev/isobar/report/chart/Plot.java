package dev.isobar.report.chart;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static java.util.stream.Collectors.joining;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** Two axes and their grid. It turns values into marks, for its caller to group and add. */
public final class Plot {
  /** A pair of values. */
  public record Point(double x, double y) {}

  /** In pixels, when the plot is at its narrowest. What is clear there is clear at any width. */
  private record Box(double left, double right, double middle) {
    boolean overlaps(Box other) {
      return left < other.right && other.left < right && Math.abs(middle - other.middle) < LINE;
    }
  }

  private static final int NARROWEST = 230;
  private static final int LINE = 17;
  private static final double LETTER_WIDTH = 6.6;
  private static final double BADGE_RADIUS = 8;
  private static final int TOP = 10;

  private final Axis x;
  private final Axis y;
  private final int height;
  private final int bottom;
  private final ContainerTag<?> svg;
  private final List<Box> taken = new ArrayList<>();

  public Plot(int height, Axis x, Axis y, String description) {
    this.x = x;
    this.y = y;
    this.height = height;
    this.bottom = height - 22;
    this.svg = Svg.canvas(height, description);
    for (Axis.Tick tick : y.ticks()) {
      double at = down(tick.value());
      add(Svg.line("grid", 0, at, 1, at));
      add(Svg.text("tick end side", 0, at + 4, tick.label()));
    }
    int longest = x.ticks().stream().mapToInt(tick -> tick.label().length()).max().orElse(0);
    double freeFrom = Double.NEGATIVE_INFINITY;
    for (Axis.Tick tick : x.ticks()) {
      double at = x.position(tick.value());
      boolean fits = at * NARROWEST >= freeFrom;
      if (fits) {
        freeFrom = at * NARROWEST + (longest + 1) * LETTER_WIDTH;
      }
      add(Svg.line("grid", at, TOP, at, bottom));
      add(Svg.text(fits ? "tick middle" : "tick middle roomy", at, bottom + 16, tick.label()));
    }
    add(Svg.line("axis", 0, bottom, 1, bottom));
  }

  public void add(DomContent mark) {
    svg.with(mark);
  }

  /** The drawing between the titles of its axes. */
  public DomContent html() {
    return div(title(y, "up"), svg, title(x, "along")).withClass("plot");
  }

  /** A named level across the whole plot, such as a goal. */
  public void level(String classes, double value, String name) {
    double at = down(value);
    taken.add(new Box(NARROWEST - name.length() * LETTER_WIDTH, NARROWEST, at - 9));
    ContainerTag<?> level = Svg.group(classes, name);
    level.with(Svg.line("level", 0, at, 1, at), Svg.text("note end", 1, at - 5, name));
    add(level);
  }

  public DomContent line(String classes, List<Point> points) {
    return Svg.path(classes, steps(points), height);
  }

  /** What lies between the points and the bottom. */
  public DomContent area(List<Point> points) {
    List<Point> outline = new ArrayList<>(points);
    outline.add(new Point(points.get(points.size() - 1).x(), y.min()));
    outline.add(new Point(points.get(0).x(), y.min()));
    return Svg.path("area", steps(outline), height);
  }

  public DomContent dot(String classes, Point at, double radius) {
    return Svg.dot(classes, x.position(at.x()), down(at.y()), radius);
  }

  /**
   * A number in a ring, on its point or at the nearest free height. The thread to the point is
   * added at once, so add the rings last to keep them on top.
   */
  public DomContent badge(String classes, Point at, int number) {
    double across = x.position(at.x());
    double middle = claim(across, down(at.y()), 2 * BADGE_RADIUS + 1).orElse(down(at.y()));
    add(Svg.line("thread", across, down(at.y()), across, middle));
    return each(
        Svg.dot(classes, across, middle, BADGE_RADIUS),
        Svg.text("number middle", across, middle + 4, Integer.toString(number)));
  }

  /** A value beside its point. Where there is no room, it is left to the table. */
  public DomContent value(Point at, String text) {
    double across = x.position(at.x());
    double wanted = down(at.y()) - 12;
    OptionalDouble middle = claim(across, wanted, text.length() * LETTER_WIDTH);
    return middle.isPresent() && Math.abs(middle.getAsDouble() - wanted) <= 2 * LINE
        ? Svg.text("note middle", across, middle.getAsDouble() + 4, text)
        : each();
  }

  private OptionalDouble claim(double across, double wanted, double width) {
    double left = across * NARROWEST - width / 2;
    for (int tried = 0; tried < height; tried++) {
      // Up, then down, ever further.
      int offset = (tried + 1) / 2 * (tried % 2 == 0 ? 2 : -2);
      Box box = new Box(left, left + width, wanted + offset);
      if (box.middle() >= TOP - 4
          && box.middle() <= bottom - 4
          && taken.stream().noneMatch(box::overlaps)) {
        taken.add(box);
        return OptionalDouble.of(box.middle());
      }
    }
    return OptionalDouble.empty();
  }

  private static DomContent title(Axis axis, String classes) {
    return axis.title().isEmpty() ? each() : p(axis.title()).withClass(classes);
  }

  private String steps(List<Point> points) {
    return points.stream()
        .map(point -> Svg.point(x.position(point.x()), down(point.y())))
        .collect(joining(" ", points.isEmpty() ? "" : "M", ""));
  }

  private double down(double value) {
    return bottom - y.position(value) * (bottom - TOP);
  }
}
