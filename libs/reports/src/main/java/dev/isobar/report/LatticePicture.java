package dev.isobar.report;

import dev.isobar.study.papers.LatticeFrames;
import dev.isobar.study.papers.LatticeFrames.SiteState;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The lattice at five moments, static and with the game, as SVG. */
public final class LatticePicture {
  private static final int CELL = 6;
  private static final int GAP = 16;
  private static final int HEADING = 26;
  private static final int CAPTION = 22;

  private record Look(String meaning, String colour) {
    static Look of(SiteState state) {
      return switch (state) {
        case COOPERATING_IDLE -> new Look("cooperates", "#dbe9f6");
        case COOPERATING_BUSY -> new Look("cooperates, has work", "#1f6fb5");
        case DEFECTING_IDLE -> new Look("defects", "#f2a65a");
        case DEFECTING_BUSY -> new Look("defects, has work", "#7a1f00");
      };
    }
  }

  private LatticePicture() {}

  public static String draw() {
    List<List<SiteState>> fixed = LatticeFrames.of("gbna");
    List<List<SiteState>> game = LatticeFrames.of("spd");
    int side = (int) Math.round(Math.sqrt(game.get(0).size()));
    int strip = HEADING + side * CELL + CAPTION;
    int width = GAP + LatticeFrames.SECONDS.size() * (side * CELL + GAP);
    StringBuilder svg = new StringBuilder();
    add(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d' font-family='sans-serif' font-size='13' fill='#222'>",
        width,
        2 * strip + 2 * CAPTION);
    add(
        svg,
        "<title>The lattice over time, from %d%% inactive</title>",
        LatticeFrames.INACTIVE_PERCENT);
    add(svg, "<rect width='100%%' height='100%%' fill='#fff'/>");
    strip(svg, "gbna: every site keeps its first action", fixed, side, 0);
    strip(svg, "spd: sites copy better-paid neighbours", game, side, strip);
    for (SiteState state : SiteState.values()) {
      Look look = Look.of(state);
      int x = GAP + state.ordinal() * (side * CELL + GAP);
      int y = 2 * strip + GAP;
      add(
          svg,
          "<rect x='%d' y='%d' width='12' height='12' fill='%s'/><text x='%d' y='%d'>%s</text>",
          x,
          y,
          look.colour(),
          x + 18,
          y + 11,
          look.meaning());
    }
    return svg.append("</svg>\n").toString();
  }

  private static void strip(
      StringBuilder svg, String title, List<List<SiteState>> frames, int side, int top) {
    add(svg, "<text x='%d' y='%d' font-weight='bold'>%s</text>", GAP, top + HEADING - 7, title);
    for (int index = 0; index < frames.size(); index++) {
      List<SiteState> frame = frames.get(index);
      int left = GAP + index * (side * CELL + GAP);
      add(
          svg,
          "<g transform='translate(%d %d) scale(%d)' shape-rendering='crispEdges'>",
          left,
          top + HEADING,
          CELL);
      for (SiteState state : SiteState.values()) {
        Look look = Look.of(state);
        String cells =
            IntStream.range(0, frame.size())
                .filter(site -> frame.get(site) == state)
                .mapToObj(site -> "M" + (site % side) + " " + (site / side) + "h1v1h-1z")
                .collect(Collectors.joining());
        add(svg, "<path fill='%s' d='%s'/>", look.colour(), cells);
      }
      long defectors = frame.stream().filter(SiteState::defects).count();
      add(
          svg,
          "</g><text x='%d' y='%d'>%d s: %.0f%% defect</text>",
          left,
          top + HEADING + side * CELL + 15,
          LatticeFrames.SECONDS.get(index),
          100.0 * defectors / frame.size());
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not on the class path.
  private static void add(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
