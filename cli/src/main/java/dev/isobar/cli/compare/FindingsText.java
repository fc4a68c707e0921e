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
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A study's answer and its tables, for a terminal. */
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
    for (Table table : new FindingsText(findings).tables()) {
      table.print(out);
      out.println();
    }
    findings.conclusions().forEach(sentence -> out.println(Table.printable(sentence)));
    out.println();
    findings.notes().forEach(note -> out.println("- " + Table.printable(note)));
    out.flush();
  }

  /** The ranking, the other figures and the floors. As one table they would not fit a terminal. */
  private List<Table> tables() {
    List<String> headings = new ArrayList<>(List.of("Goals", findings.rankedBy().title()));
    if (paired()) {
      headings.addAll(List.of("Paired difference", ""));
    }
    List<Table> tables = new ArrayList<>(List.of(table(headings, this::ranked)));
    List<Metric> shown = findings.criteria().shown();
    if (!shown.isEmpty()) {
      tables.add(means(shown.stream().map(Metric::title).toList(), shown));
    }
    List<StudyFigures.Floored> floored = findings.figures().floored();
    if (!floored.isEmpty()) {
      tables.add(
          means(
              floored.stream().flatMap(one -> Stream.of(one.floor().title(), "Above")).toList(),
              floored.stream().flatMap(one -> Stream.of(one.floor(), one.above())).toList()));
    }
    return tables;
  }

  private Table means(List<String> headings, List<Metric> metrics) {
    return table(
        headings,
        (ranking, policy) ->
            metrics.stream().map(metric -> text.of(policy, metric).mean()).toList());
  }

  /** A row for each policy at each setting. */
  private Table table(
      List<String> headings, BiFunction<Ranking, PolicyResults, List<String>> cells) {
    Table table =
        new Table(row(findings.study().sweptPaths(), "Policy", headings).toArray(String[]::new));
    for (Ranking ranking : findings.sortedRankings()) {
      for (PolicyResults policy : ranking.policies()) {
        table.row(row(ranking.setting().values(), policy.label(), cells.apply(ranking, policy)));
      }
    }
    return table;
  }

  private static List<String> row(Collection<String> setting, String policy, List<String> figures) {
    List<String> row = new ArrayList<>(setting);
    row.add(policy);
    row.addAll(figures);
    return row;
  }

  /** Only the figure that ranks has room for its interval. */
  private List<String> ranked(Ranking ranking, PolicyResults policy) {
    List<String> cells = new ArrayList<>();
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
    return cells;
  }

  /** At one setting, all entries have the same servers. */
  private boolean paired() {
    return findings.study().entries().size() > 1 && findings.rankedBy() != Metric.SERVERS;
  }
}
