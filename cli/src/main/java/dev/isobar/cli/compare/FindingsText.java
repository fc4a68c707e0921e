package dev.isobar.cli.compare;

import dev.isobar.report.IntervalText;
import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.StudyFigures;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A study's answer and its table, for a terminal. */
final class FindingsText {
  private final Findings findings;
  private final IntervalText text;

  private FindingsText(Findings findings) {
    this.findings = findings;
    this.text = new IntervalText(findings.overall());
  }

  static void print(Findings findings, PrintWriter out) {
    out.println(
        Table.printable(findings.study().scenario())
            + (findings.study().replications() == 1 ? ": " : ": means (95% intervals) over ")
            + findings.study().replicated());
    out.println(findings.criteria().sentence());
    out.println();
    new FindingsText(findings).table().print(out);
    out.println();
    findings.conclusions().forEach(sentence -> out.println(Table.printable(sentence)));
    out.println();
    findings.notes().forEach(note -> out.println("- " + Table.printable(note)));
    out.flush();
  }

  private Table table() {
    List<String> headings = new ArrayList<>(findings.study().sweptPaths());
    headings.addAll(List.of("Policy", "Goals", findings.rankedBy().title()));
    if (paired()) {
      headings.addAll(List.of("Paired difference", ""));
    }
    findings.criteria().shown().forEach(metric -> headings.add(metric.title()));
    findings
        .figures()
        .floored()
        .forEach(one -> headings.addAll(List.of(one.floor().title(), "Above")));
    Table table = new Table(headings.toArray(String[]::new));
    for (Ranking ranking : findings.sortedRankings()) {
      ranking.policies().forEach(policy -> table.row(row(ranking, policy)));
    }
    return table;
  }

  /** Only the figure that ranks has room for its interval. */
  private List<String> row(Ranking ranking, PolicyResults policy) {
    List<String> cells = new ArrayList<>(ranking.setting().values());
    cells.add(policy.label());
    cells.add(findings.criteria().missed(policy).isEmpty() ? "met" : "missed");
    cells.add(text.of(policy, ranking.metric()).text());
    if (paired()) {
      boolean reference = policy.is(ranking.reference());
      Optional<Difference> difference =
          reference
              ? Optional.empty()
              : ranking.difference(policy, ranking.reference(), ranking.metric());
      cells.add(difference.map(found -> text.of(found).text()).orElse(""));
      cells.add(
          difference.map(found -> found.verdict().words()).orElse(reference ? "reference" : ""));
    }
    findings.criteria().shown().forEach(metric -> cells.add(text.of(policy, metric).mean()));
    for (StudyFigures.Floored one : findings.figures().floored()) {
      cells.add(text.of(policy, one.floor()).mean());
      cells.add(text.of(policy, one.above()).mean());
    }
    return cells;
  }

  /** At one setting, all entries have the same servers. */
  private boolean paired() {
    return findings.study().entries().size() > 1 && findings.rankedBy() != Metric.SERVERS;
  }
}
