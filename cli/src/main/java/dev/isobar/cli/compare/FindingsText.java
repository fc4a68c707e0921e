package dev.isobar.cli.compare;

import dev.isobar.report.IntervalText;
import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rankings, for a terminal. */
final class FindingsText {
  private FindingsText() {}

  static void print(Findings findings, PrintWriter out) {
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
    for (PolicyResults policy : ranking.policies()) {
      boolean reference = policy.index() == ranking.reference().index();
      Optional<Difference> difference =
          reference ? Optional.empty() : policy.minus(ranking.reference(), ranked);
      List<String> cells =
          new ArrayList<>(List.of(policy.label(), IntervalText.of(ranking, policy, ranked).text()));
      cells.add(difference.map(found -> IntervalText.of(ranking, found).text()).orElse(""));
      cells.add(
          difference.map(found -> found.verdict().words()).orElse(reference ? "reference" : ""));
      headlines.forEach(metric -> cells.add(IntervalText.of(ranking, policy, metric).text()));
      table.row(cells);
    }
    return table;
  }
}
