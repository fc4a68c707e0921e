package dev.isobar.cli.reproduce;

import dev.isobar.cli.reproduce.Report.Figure;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.stream.Stream;

/** A report as tables. */
final class ReportText {
  private ReportText() {}

  static void print(PrintWriter out, Report report) {
    out.println(report.paper() + ": " + report.title());
    out.println(
        report.seeds() == 1
            ? "One seed, so there are no intervals. Published figures are in [brackets]."
            : "Means of "
                + report.seeds()
                + " seeds +/- their 95% intervals. Published figures are in [brackets].");
    for (Report.Experiment experiment : report.experiments()) {
      out.println();
      out.println(experiment.title() + " (" + experiment.scenario() + ")");
      Stream<String> names = experiment.rows().get(0).figures().stream().map(Figure::name);
      Table table = new Table(Stream.concat(Stream.of(""), names).toArray(String[]::new));
      for (Report.Row row : experiment.rows()) {
        table.row(
            Stream.concat(Stream.of(row.name()), row.figures().stream().map(ReportText::cell))
                .toList());
      }
      table.print(out);
    }
    out.println();
    for (Report.Claim claim : report.claims()) {
      out.println(claim.verdict().toUpperCase(Locale.ROOT) + ": " + claim.claim());
      out.println("  " + claim.evidence());
    }
    out.println();
    out.flush();
  }

  static String ours(Figure figure) {
    double mean = figure.ours().mean();
    Double halfWidth = figure.ours().halfWidth();
    String format =
        Math.abs(mean) >= 1000 ? "%,.0f" : mean != 0 && Math.abs(mean) < 1 ? "%.2f" : "%.1f";
    String unit =
        figure.unit().length() > 1 || figure.unit().equals("s")
            ? " " + figure.unit()
            : figure.unit();
    return String.format(Locale.ROOT, format, mean)
        + unit
        + (halfWidth == null || halfWidth == 0
            ? ""
            : String.format(Locale.ROOT, " +/-" + format, halfWidth));
  }

  private static String cell(Figure figure) {
    Double published = figure.published();
    return ours(figure) + (published == null ? "" : " [" + NumberFormats.plain(published) + "]");
  }
}
