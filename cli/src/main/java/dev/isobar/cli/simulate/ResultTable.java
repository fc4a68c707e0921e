package dev.isobar.cli.simulate;

import dev.isobar.core.load.Resource;
import dev.isobar.core.model.Labels;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.WorkloadNotes.RecordedWaits;
import dev.isobar.simulator.floor.Floor;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import dev.isobar.text.Unit;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result as people read it. Lines that would say nothing are left out. */
final class ResultTable {
  private static final int MAX_ROWS = 20;
  private static final double SECONDS_PER_HOUR = 3600;

  private final Result result;
  private final @Nullable RecordedWaits recorded;
  private final @Nullable Floor floor;
  private final PrintWriter out;

  ResultTable(
      Result result, @Nullable Floor floor, @Nullable RecordedWaits recorded, PrintWriter out) {
    this.floor = floor;
    this.recorded = recorded;
    this.result = result;
    this.out = out;
  }

  void print() {
    out.println(
        Table.printable(result.scenario())
            + ": policy "
            + result.policy()
            + ", power policy "
            + result.powerPolicy()
            + ", seed "
            + result.seed());
    section(totals());
    section(times());
    section(sites());
    if (result.sites().size() > MAX_ROWS) {
      out.println(
          "and " + (result.sites().size() - MAX_ROWS) + " more sites; --json lists them all");
    }
    if (floor != null) {
      out.println();
      floor.assumptions().forEach(assumption -> out.println("Floor: " + assumption));
    }
    out.flush();
  }

  private void section(Table table) {
    out.println();
    table.print(out);
  }

  private Table totals() {
    Table table = new Table().row("Jobs", jobs());
    result
        .rejections()
        .forEach(
            (reason, count) -> table.row("Rejected", NumberFormats.count(count) + ": " + reason));
    work(table);
    table
        .row("Offered load", share(result.offeredLoad(), result.bindingResource()))
        .row("Makespan", NumberFormats.seconds(result.makespanSeconds()))
        .row("Energy", Unit.JOULES.format(result.totalEnergyJoules()));
    Double carbon = result.carbonGrams();
    if (carbon != null) {
      table.row("Carbon", kilograms(carbon));
    } else if (statesAnyCarbon()) {
      table.row("Carbon", "not known: " + result.unknown().get("carbonGrams"));
    }
    floor(table);
    Double cost = result.cost();
    if (cost == null) {
      table.row("Cost", "not known: " + result.unknown().get("cost"));
    } else if (cost != 0) {
      table.row("Cost", NumberFormats.plain(cost));
    }
    Result.External external = result.external();
    if (external.jobs() > 0) {
      table.row(
          "External",
          NumberFormats.count(external.jobs())
              + " jobs, "
              + Unit.JOULES.format(external.energyJoules())
              + " of the energy, cost "
              + NumberFormats.plain(external.cost()));
    }
    Result.Calls calls = result.calls();
    if (calls.offered() > 0) {
      Double mos = calls.meanMos();
      table.row(
          "Calls",
          NumberFormats.count(calls.offered())
              + " offered, "
              + NumberFormats.percent(calls.queuedShare())
              + " found no room at once, "
              + NumberFormats.percent(calls.blockedShare())
              + " blocked ("
              + NumberFormats.percent(calls.worstHourBlockedShare())
              + " in the worst hour), "
              + lostCalls()
              + (calls.expired() > 0 ? NumberFormats.count(calls.expired()) + " expired, " : "")
              + (mos == null ? "no MOS" : "MOS " + NumberFormats.plain(mos)));
    }
    if (result.deadlines().stated() > 0) {
      table.row(
          "Deadlines",
          NumberFormats.percent(result.deadlines().missedShare())
              + " of "
              + NumberFormats.count(result.deadlines().stated())
              + " missed");
    }
    Result.Workflows workflows = result.workflows();
    if (workflows != null) {
      table.row("Workflows", workflows(workflows));
    }
    Result.Transfers transfers = result.transfers();
    if (transfers != null) {
      table.row(
          "Transfers",
          NumberFormats.plain(transfers.megabytes())
              + " MB for "
              + NumberFormats.count(transfers.jobs())
              + " jobs");
    }
    table
        .row("Slowdown", NumberFormats.plain(result.meanBoundedSlowdown()) + " (mean, bounded)")
        .row("Migrations", NumberFormats.count(result.migrations()))
        .row("Messages", NumberFormats.count(result.messages()));
    result.counters().forEach((name, value) -> table.row(name, NumberFormats.plain(value)));
    return table;
  }

  private static String workflows(Result.Workflows workflows) {
    Double ratio = workflows.meanMakespanOverCriticalPath();
    return NumberFormats.count(workflows.completed())
        + " completed"
        + ifAny(workflows.ended() - workflows.completed(), "with a job that did not complete")
        + (ratio == null ? "" : "; mean makespan over critical path " + NumberFormats.plain(ratio));
  }

  private void floor(Table table) {
    if (floor == null) {
      return;
    }
    table.row(
        "Energy floor", Unit.JOULES.format(floor.energyJoules()) + above(floor.energyAboveShare()));
    Double carbon = floor.carbonGrams();
    if (carbon != null) {
      table.row("Carbon floor", kilograms(carbon) + above(floor.carbonAboveShare()));
    }
  }

  private static String above(@Nullable Double share) {
    return share == null ? "" : "; this run is " + NumberFormats.percent(share) + " above it";
  }

  private static String kilograms(double grams) {
    return NumberFormats.plain(grams / 1000) + " kg CO2e";
  }

  private void work(Table table) {
    Result.Work work = result.work();
    if (work == null) {
      return;
    }
    Double wasted = work.wastedCoreSeconds();
    String others =
        coreHours(work.lost().coreSeconds(), "lost")
            + coreHours(work.left().coreSeconds(), "left undone")
            + (wasted == null ? "" : coreHours(wasted, "run in vain"));
    if (!others.isEmpty()) {
      table.row(
          "Work",
          NumberFormats.plain(work.submitted().coreSeconds() / SECONDS_PER_HOUR)
              + " core-hours submitted"
              + coreHours(work.done().coreSeconds(), "done")
              + others);
    }
  }

  private static String coreHours(double coreSeconds, String fate) {
    return coreSeconds == 0
        ? ""
        : ", " + NumberFormats.plain(coreSeconds / SECONDS_PER_HOUR) + " " + fate;
  }

  private boolean statesAnyCarbon() {
    return result.sites().stream().anyMatch(site -> site.carbonGrams() != null)
        || (result.external().jobs() > 0 && result.external().carbonGrams() != null);
  }

  private String lostCalls() {
    Double lost = result.calls().lostShare();
    return lost == null || result.jobs().dropped() == 0
        ? ""
        : NumberFormats.percent(lost) + " blocked or dropped, ";
  }

  private static String share(double share, String resource) {
    return NumberFormats.percent(share)
        + (resource.equals(Labels.of(Resource.CORES)) ? "" : " of " + resource);
  }

  private String jobs() {
    Result.Jobs jobs = result.jobs();
    return NumberFormats.count(jobs.submitted())
        + " submitted, "
        + NumberFormats.count(jobs.completed())
        + " completed"
        + ifAny(jobs.cancelled(), "cancelled")
        + ifAny(jobs.rejected(), "rejected")
        + ifAny(jobs.blocked(), "blocked")
        + ifAny(jobs.dropped(), "dropped")
        + ifAny(jobs.failed(), "failed")
        + ifAny(jobs.unfinished(), "unfinished");
  }

  private static String ifAny(long count, String state) {
    return count == 0 ? "" : ", " + NumberFormats.count(count) + " " + state;
  }

  private Table times() {
    Table table = new Table("", "mean", "p50", "p99", "max");
    if (result.calls().offered() > 0) {
      spread(table, "Call set-up", result.calls().setupSeconds());
    }
    if (result.batch().offered() > 0) {
      spread(table, "Batch wait", result.batch().waitSeconds());
    }
    Result.Transfers transfers = result.transfers();
    if (transfers != null && transfers.jobs() > 0) {
      spread(table, "Transfer time", transfers.seconds());
    }
    if (recorded != null) {
      table.row(
          "Wait in the log",
          NumberFormats.seconds(recorded.mean()),
          NumberFormats.seconds(recorded.p50()),
          NumberFormats.seconds(recorded.p99()),
          NumberFormats.seconds(recorded.max()));
    }
    Result.Workflows workflows = result.workflows();
    if (workflows != null) {
      spread(table, "Dependency wait", workflows.dependencyWaitSeconds());
    }
    spread(table, "Flow time", result.flowSeconds());
    if (workflows != null) {
      spread(table, "Workflow makespan", workflows.makespanSeconds());
    }
    return table;
  }

  private static void spread(Table table, String name, Result.@Nullable Spread spread) {
    if (spread == null) {
      return;
    }
    table.row(
        name,
        NumberFormats.seconds(spread.mean()),
        NumberFormats.seconds(spread.p50()),
        NumberFormats.seconds(spread.p99()),
        NumberFormats.seconds(spread.max()));
  }

  private Table sites() {
    boolean gpus = result.sites().stream().anyMatch(site -> site.gpuUtilization() != null);
    List<String> heads = new ArrayList<>(List.of("Site", "completed", "utilization", "energy"));
    if (gpus) {
      heads.add("GPU use");
    }
    Table table = new Table(heads.toArray(String[]::new));
    for (Result.SiteResult site :
        result.sites().subList(0, Math.min(MAX_ROWS, result.sites().size()))) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  site.name(),
                  NumberFormats.count(site.completed()),
                  share(site.utilization(), site.bindingResource()),
                  Unit.JOULES.format(site.energyJoules())));
      Double used = site.gpuUtilization();
      if (gpus) {
        cells.add(used == null ? "-" : NumberFormats.percent(used));
      }
      table.row(cells.toArray(String[]::new));
    }
    return table;
  }
}
