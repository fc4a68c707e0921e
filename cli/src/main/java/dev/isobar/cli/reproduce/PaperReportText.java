package dev.isobar.cli.reproduce;

import dev.isobar.study.papers.PaperReport;
import dev.isobar.study.papers.PaperReport.Figure;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.stream.Stream;

/** A paper's report as tables. */
final class PaperReportText {
  private PaperReportText() {}

  static void print(PrintWriter out, PaperReport report) {
    out.println(report.paper() + ": " + report.title());
    out.println(
        report.seeds() == 1
            ? "One seed, so there are no intervals. Published figures are in [brackets]."
            : "Means of "
                + report.seeds()
                + " seeds +/- their 95% intervals. Published figures are in [brackets].");
    for (PaperReport.Experiment experiment : report.experiments()) {
      out.println();
      out.println(experiment.title() + " (" + experiment.scenario() + ")");
      Stream<String> names = experiment.rows().get(0).figures().stream().map(Figure::name);
      Table table = new Table(Stream.concat(Stream.of(""), names).toArray(String[]::new));
      for (PaperReport.Row row : experiment.rows()) {
        table.row(
            Stream.concat(Stream.of(row.name()), row.figures().stream().map(PaperReportText::cell))
                .toList());
      }
      table.print(out);
    }
    out.println();
    for (PaperReport.Claim claim : report.claims()) {
      out.println(claim.verdict().toUpperCase(Locale.ROOT) + ": " + claim.claim());
      out.println("  " + claim.evidence());
    }
    out.println();
    out.flush();
  }

  private static String cell(Figure figure) {
    Double published = figure.published();
    return figure.text() + (published == null ? "" : " [" + NumberFormats.plain(published) + "]");
  }
}
