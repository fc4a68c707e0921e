package dev.isobar.study.findings;

import static dev.isobar.text.Unit.GRAMS;
import static dev.isobar.text.Unit.JOULES;
import static dev.isobar.text.Unit.NUMBER;
import static dev.isobar.text.Unit.SECONDS;
import static dev.isobar.text.Unit.SHARE;
import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.core.result.Result;
import dev.isobar.simulator.floor.Floor;
import dev.isobar.text.Unit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The figures that policies are compared on. Less is better, except for MOS. */
public enum Metric {
  FLOW("flowSeconds.mean", "Mean flow time", SECONDS, Needs.BATCH_JOBS),
  FLOW_P99("flowSeconds.p99", "Flow time p99", SECONDS, Needs.BATCH_JOBS),
  WAIT("waitSeconds.mean", "Mean wait", SECONDS, Needs.NOTHING),
  WAIT_P99("waitSeconds.p99", "Wait p99", SECONDS, Needs.NOTHING),
  BATCH_WAIT("batch.waitSeconds.mean", "Mean batch wait", SECONDS, Needs.BATCH_JOBS),
  BATCH_WAIT_P99("batch.waitSeconds.p99", "Batch wait p99", SECONDS, Needs.BATCH_JOBS),
  SLOWDOWN("meanBoundedSlowdown", "Bounded slowdown", NUMBER, Needs.BATCH_JOBS),
  MAKESPAN("makespanSeconds", "Makespan", SECONDS, Needs.NOTHING),
  WORKFLOW_MAKESPAN(
      "workflows.makespanSeconds.mean", "Mean workflow makespan", SECONDS, Needs.WORKFLOWS),
  WORKFLOW_MAKESPAN_P99(
      "workflows.makespanSeconds.p99", "Workflow makespan p99", SECONDS, Needs.WORKFLOWS),
  OVER_CRITICAL_PATH(
      "workflows.meanMakespanOverCriticalPath",
      "Makespan over critical path",
      NUMBER,
      Needs.WORKFLOWS),
  DEPENDENCY_WAIT(
      "workflows.dependencyWaitSeconds.mean", "Mean dependency wait", SECONDS, Needs.WORKFLOWS),
  INCOMPLETE_WORKFLOWS(
      "workflows.incompleteShare", "Workflows not completed", SHARE, Needs.WORKFLOWS),
  DEADLINES("deadlines.missedShare", "Deadlines missed", SHARE, Needs.DEADLINES),
  LOST("calls.lostShare", "Calls lost", SHARE, Needs.CALLS),
  BLOCKED("calls.blockedShare", "Calls blocked", SHARE, Needs.CALLS),
  WORST_HOUR("calls.worstHourBlockedShare", "Blocked in the worst hour", SHARE, Needs.CALLS),
  QUEUED("calls.queuedShare", "Calls queued", SHARE, Needs.CALLS),
  SETUP("calls.setupSeconds.mean", "Mean set-up time", SECONDS, Needs.CALLS),
  SETUP_P99("calls.setupSeconds.p99", "Set-up time p99", SECONDS, Needs.CALLS),
  MOS("calls.meanMos", "Mean MOS", NUMBER, Needs.CALLS),
  UNSERVED("unservedShare", "Jobs not served", SHARE, Needs.NOTHING),
  UNSERVED_WORK("unservedWorkShare", "Work not served", SHARE, Needs.NOTHING),
  BATCH_UNSERVED("batch.unservedShare", "Batch jobs not served", SHARE, Needs.BATCH_JOBS),
  BATCH_UNSERVED_WORK("batch.unservedWorkShare", "Batch work not served", SHARE, Needs.BATCH_JOBS),
  REJECTED("jobs.rejected", "Jobs rejected", NUMBER, Needs.NOTHING),
  DROPPED("jobs.dropped", "Calls dropped", NUMBER, Needs.CALLS),
  SERVERS("servers", "Servers", NUMBER, Needs.NOTHING),
  ENERGY("totalEnergyJoules", "Energy", JOULES, Needs.NOTHING),
  CARBON("carbonGrams", "Carbon", GRAMS, Needs.NOTHING),
  COST("cost", "Cost", NUMBER, Needs.NOTHING),
  ENERGY_FLOOR("floor.energyJoules", "Energy floor", JOULES, Needs.NOTHING),
  ENERGY_ABOVE_FLOOR("floor.energyAboveShare", "Energy above floor", SHARE, Needs.NOTHING),
  CARBON_FLOOR("floor.carbonGrams", "Carbon floor", GRAMS, Needs.NOTHING),
  CARBON_ABOVE_FLOOR("floor.carbonAboveShare", "Carbon above floor", SHARE, Needs.NOTHING),
  SITE_ENERGY("energyJoules", "Energy of own sites", JOULES, Needs.NOTHING),
  EXTERNAL_ENERGY("external.energyJoules", "External energy", JOULES, Needs.NOTHING),
  EXTERNAL_COST("external.cost", "External cost", NUMBER, Needs.NOTHING),
  MIGRATIONS("migrations", "Migrations", NUMBER, Needs.NOTHING),
  MESSAGES("messages", "Messages", NUMBER, Needs.NOTHING);

  /** What a workload must hold to have a figure. */
  public enum Needs {
    NOTHING,
    BATCH_JOBS,
    CALLS,
    DEADLINES,
    WORKFLOWS
  }

  private static final double MAX_MOS = 4.5;
  private static final Floor NO_FLOOR = new Floor(0, null, null, null, List.of());

  private final String path;
  private final String title;
  private final Unit unit;
  private final Needs needs;

  Metric(String path, String title, Unit unit, Needs needs) {
    this.path = path;
    this.title = title;
    this.unit = unit;
    this.needs = needs;
  }

  /** Its name in JSON and CSV, which is where a run's result has it, if it does. */
  public String path() {
    return path;
  }

  public String title() {
    return title;
  }

  /** The title within a sentence. */
  public String phrase() {
    return Character.toLowerCase(title.charAt(0)) + title.substring(1);
  }

  public Unit unit() {
    return unit;
  }

  public Needs needs() {
    return needs;
  }

  /** Whether it is a floor, or the distance from one. */
  public boolean ofFloor() {
    return path.startsWith("floor.");
  }

  /** Whether it needs the places to state their carbon. */
  public boolean ofCarbon() {
    return this == CARBON || this == CARBON_FLOOR || this == CARBON_ABOVE_FLOOR;
  }

  public boolean moreIsBetter() {
    return this == MOS;
  }

  /** Turns a value, or a difference, into one of which less is better. */
  public double badness(double value) {
    return moreIsBetter() ? -value : value;
  }

  /** The least that it can be. Electricity may have a negative price. */
  public double min() {
    return switch (this) {
      case COST -> Double.NEGATIVE_INFINITY;
      case MOS, SLOWDOWN, OVER_CRITICAL_PATH -> 1;
      default -> 0;
    };
  }

  /** The most that it can be. */
  public double max() {
    if (this == MOS) {
      return MAX_MOS;
    }
    return unit == SHARE && !ofFloor() ? 1 : Double.POSITIVE_INFINITY;
  }

  /** Leaves out what is unknown, and means over no jobs, whose 0 would reward serving nobody. */
  public static Map<Metric, Double> of(Result result, Floor floor, Federation federation) {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    for (Metric metric : values()) {
      Double value = metric.definedFor(result) ? metric.read(result, floor, federation) : null;
      if (value != null) {
        figures.put(metric, value);
      }
    }
    return figures;
  }

  /** Null where {@link #of} leaves it out, and for a floor, which only a simulation has. */
  public @Nullable Double in(Result result, Federation federation) {
    return definedFor(result) && !ofFloor() ? read(result, NO_FLOOR, federation) : null;
  }

  /** The figures that a run could not know, each with the reason. */
  public static Map<Metric, String> unknownIn(Result result) {
    Map<Metric, String> reasons = new EnumMap<>(Metric.class);
    for (Metric metric : values()) {
      String reason = result.unknown().get(metric.ofCarbon() ? CARBON.path : metric.path);
      if (reason != null) {
        reasons.put(metric, reason);
      }
    }
    return reasons;
  }

  private boolean definedFor(Result result) {
    return switch (this) {
      case FLOW, FLOW_P99, SLOWDOWN -> result.batch().completed() > 0;
      case WAIT, WAIT_P99 -> result.batch().started() + result.calls().started() > 0;
      case BATCH_WAIT, BATCH_WAIT_P99 -> result.batch().started() > 0;
      case DEADLINES -> result.deadlines().stated() > 0;
      case LOST, DROPPED, BLOCKED, WORST_HOUR, QUEUED -> result.calls().offered() > 0;
      case SETUP, SETUP_P99 -> result.calls().started() > 0;
      case MOS -> result.calls().started() > 0 && result.calls().meanMos() != null;
      case UNSERVED, UNSERVED_WORK -> result.jobs().submitted() > 0;
      case BATCH_UNSERVED, BATCH_UNSERVED_WORK ->
          result.batch().offered() > 0 || result.jobs().unfinished() > 0;
      default -> true;
    };
  }

  private @Nullable Double read(Result result, Floor floor, Federation federation) {
    return switch (this) {
      case FLOW -> result.flowSeconds().mean();
      case FLOW_P99 -> result.flowSeconds().p99();
      case WAIT -> result.waitSeconds().mean();
      case WAIT_P99 -> result.waitSeconds().p99();
      case BATCH_WAIT -> result.batch().waitSeconds().mean();
      case BATCH_WAIT_P99 -> result.batch().waitSeconds().p99();
      case SLOWDOWN -> result.meanBoundedSlowdown();
      case MAKESPAN -> result.makespanSeconds();
      case WORKFLOW_MAKESPAN,
          WORKFLOW_MAKESPAN_P99,
          OVER_CRITICAL_PATH,
          DEPENDENCY_WAIT,
          INCOMPLETE_WORKFLOWS ->
          result.workflows() == null ? null : read(result.workflows());
      case DEADLINES -> result.deadlines().missedShare();
      case LOST -> result.calls().lostShare();
      case BLOCKED -> result.calls().blockedShare();
      case WORST_HOUR -> result.calls().worstHourBlockedShare();
      case QUEUED -> result.calls().queuedShare();
      case SETUP -> result.calls().setupSeconds().mean();
      case SETUP_P99 -> result.calls().setupSeconds().p99();
      case MOS -> result.calls().meanMos();
      case UNSERVED -> 1 - work(result).servedJobShare();
      case UNSERVED_WORK -> 1 - work(result).servedWorkShare();
      case BATCH_UNSERVED -> 1 - requireNonNull(result.batch().servedJobShare());
      case BATCH_UNSERVED_WORK -> 1 - requireNonNull(result.batch().servedWorkShare());
      case REJECTED -> (double) result.jobs().rejected();
      case DROPPED -> (double) result.jobs().dropped();
      case SERVERS -> federation.sites().stream().mapToDouble(Site::servers).sum();
      case ENERGY -> result.totalEnergyJoules();
      case CARBON -> result.carbonGrams();
      case COST -> result.cost();
      case ENERGY_FLOOR -> floor.energyJoules();
      case ENERGY_ABOVE_FLOOR -> floor.energyAboveShare();
      case CARBON_FLOOR -> floor.carbonGrams();
      case CARBON_ABOVE_FLOOR -> floor.carbonAboveShare();
      case SITE_ENERGY -> result.energyJoules();
      case EXTERNAL_ENERGY -> result.external().energyJoules();
      case EXTERNAL_COST -> result.external().cost();
      case MIGRATIONS -> (double) result.migrations();
      case MESSAGES -> (double) result.messages();
    };
  }

  private @Nullable Double read(Result.Workflows workflows) {
    Result.Spread makespans = workflows.makespanSeconds();
    Result.Spread waits = workflows.dependencyWaitSeconds();
    return switch (this) {
      case WORKFLOW_MAKESPAN -> makespans == null ? null : makespans.mean();
      case WORKFLOW_MAKESPAN_P99 -> makespans == null ? null : makespans.p99();
      case OVER_CRITICAL_PATH -> workflows.meanMakespanOverCriticalPath();
      case DEPENDENCY_WAIT -> waits == null ? null : waits.mean();
      default ->
          workflows.ended() == 0
              ? null
              : 1 - (double) workflows.completed() / (double) workflows.ended();
    };
  }

  /** Only a result from an old ledger has none. */
  private static Result.Work work(Result result) {
    return requireNonNull(result.work());
  }
}
