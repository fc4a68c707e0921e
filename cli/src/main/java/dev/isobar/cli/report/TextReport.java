package dev.isobar.cli.report;

import dev.isobar.cli.compare.findings.Difference;
import dev.isobar.cli.compare.findings.Findings;
import dev.isobar.cli.compare.findings.Metric;
import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rankings, for a terminal. */
public final class TextReport {
  private TextReport() {}

  public static void print(Findings findings, PrintWriter out) {
    out.println(
        Table.printable(findings.study().scenario())
            + (findings.study().replications() == 1 ? ": " : ": means and 95% intervals over ")
            + findings.study().replicated());
    List<Metric> headlines = findings.headlines();
    for (Ranking ranking : findings.rankings()) {
      out.println();
      if (!ranking.setting().isEmpty()) {
        out.println(Table.printable(ranking.title()));
      }
      table(ranking, headlines).print(out);
      out.println();
      ranking.conclusions().forEach(sentence -> out.println(Table.printable(sentence)));
    }
    out.println();
    findings.notes().forEach(note -> out.println("- " + Table.printable(note)));
    out.flush();
  }

  private static Table table(Ranking ranking, List<Metric> headlines) {
    Metric ranked = ranking.metric();
    List<String> headings =
        new ArrayList<>(List.of("Policy", ranked.title(), "Paired difference", ""));
    headlines.forEach(metric -> headings.add(metric.title()));
    Table table = new Table(headings.toArray(String[]::new));
    for (PolicyResults standing : ranking.standings()) {
      boolean reference = standing.index() == ranking.reference().index();
      Optional<Difference> difference =
          reference ? Optional.empty() : standing.minus(ranking.reference(), ranked);
      List<String> cells =
          new ArrayList<>(List.of(standing.label(), Cell.of(ranking, standing, ranked).text()));
      cells.add(difference.map(found -> Cell.of(ranking, found).text()).orElse(""));
      cells.add(
          difference.map(found -> found.verdict().words()).orElse(reference ? "reference" : ""));
      headlines.forEach(metric -> cells.add(Cell.of(ranking, standing, metric).text()));
      table.row(cells);
    }
    return table;
  }
}
