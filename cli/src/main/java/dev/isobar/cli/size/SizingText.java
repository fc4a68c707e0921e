package dev.isobar.cli.size;

import dev.isobar.core.result.Result;
import dev.isobar.study.size.Sizing;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import dev.isobar.text.Unit;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** A sizing as people read it. */
record SizingText(Sizing sizing, PrintWriter out) {
  void print() {
    out.println(Table.printable(headline()));
    out.println();
    sites().print(out);
    out.println();
    cases().print(out);
    out.println();
    out.println("One whole run, with no site lost:");
    wholeRun().print(out);
    out.println();
    sizing.assumptions().forEach(assumption -> out.println("- " + Table.printable(assumption)));
    out.flush();
  }

  private String headline() {
    Double wait = sizing.waitGoalSeconds();
    return "%s: with %s server%s, at most %s of calls block in every origin's worst hour%s%s."
        .formatted(
            sizing.scenario(),
            NumberFormats.count(sizing.servers()),
            sizing.servers() == 1 ? "" : "s",
            NumberFormats.percent(sizing.blockedGoal()),
            wait == null
                ? ""
                : ", and its batch jobs wait at most " + Unit.SECONDS.format(wait) + " on average",
            sizing.survive() == 0 ? "" : ", also with any one site lost");
  }

  private Table sites() {
    Table table =
        new Table("Site", "Servers", "Cores", "Lines", "Own peak, erlangs", "Lines by Erlang B");
    for (Sizing.SiteSize site : sizing.sites()) {
      table.row(
          site.name(),
          NumberFormats.count(site.servers()),
          NumberFormats.count(site.cores()),
          NumberFormats.count(site.lines()),
          NumberFormats.plain(site.peakErlangs()),
          NumberFormats.count(site.erlangBLines()));
    }
    return table;
  }

  private Table cases() {
    List<String> headings =
        new ArrayList<>(List.of("Site lost", "Worst origin", "Hour", "Blocked"));
    if (sizing.waitGoalSeconds() != null) {
      headings.add("Worst mean batch wait");
    }
    headings.add("Runs");
    if (sizing.survive() > 0) {
      headings.addAll(List.of("Dropped by a crash at the peak", "Blocked in the hour after it"));
    }
    Table table = new Table(headings.toArray(String[]::new));
    sizing.cases().forEach(one -> table.row(cells(one)));
    return table;
  }

  private List<String> cells(Sizing.Case one) {
    List<String> cells = new ArrayList<>();
    cells.add(one.lost() == null ? "none" : one.lost());
    cells.add(one.origin());
    cells.add(
        one.date() != null
            ? one.date()
            : one.hour() == null ? "all alike" : NumberFormats.count(one.hour()));
    cells.add(
        NumberFormats.percent(one.worstHourBlockedShare())
            + " ± "
            + NumberFormats.percent(one.margin()));
    if (sizing.waitGoalSeconds() != null) {
      Sizing.BatchWait wait = one.batchWait();
      cells.add(
          wait == null ? "-" : Unit.SECONDS.format(wait.meanSeconds()) + ", " + wait.origin());
    }
    cells.add(NumberFormats.count(one.runs()));
    Sizing.CrashLosses crash = one.crash();
    if (crash != null) {
      cells.add(NumberFormats.count(crash.droppedCalls()) + " calls");
      cells.add(NumberFormats.percent(crash.nextHourBlockedShare()));
    }
    return cells;
  }

  private Table wholeRun() {
    Table table =
        new Table()
            .row("", "Blocked overall", NumberFormats.percent(sizing.blockedShare()))
            .row("", "Dropped calls", NumberFormats.count(sizing.droppedCalls()));
    Double mos = sizing.meanMos();
    if (mos != null) {
      table.row("", "Mean MOS", NumberFormats.plain(mos));
    }
    Result.Batch batch = sizing.batch();
    if (batch.offered() > 0) {
      table.row(
          "",
          "Batch jobs",
          "%s of %s completed, and the longest wait to start was %s"
              .formatted(
                  NumberFormats.count(batch.completed()),
                  NumberFormats.count(batch.offered()),
                  Unit.SECONDS.format(batch.waitSeconds().max())));
    }
    table.row("", "Energy", Unit.JOULES.format(sizing.totalEnergyJoules()));
    if (sizing.carbonGrams() != null) {
      table.row("", "Carbon", NumberFormats.plain(sizing.carbonGrams() / 1000) + " kg");
    }
    if (sizing.cost() != null && sizing.cost() != 0) {
      table.row("", "Cost", NumberFormats.plain(sizing.cost()));
    }
    return table;
  }
}
