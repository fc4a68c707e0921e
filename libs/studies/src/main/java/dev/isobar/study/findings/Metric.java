package dev.isobar.study.findings;

import static dev.isobar.text.Unit.GRAMS;
import static dev.isobar.text.Unit.JOULES;
import static dev.isobar.text.Unit.NUMBER;
import static dev.isobar.text.Unit.SECONDS;
import static dev.isobar.text.Unit.SHARE;
import static java.util.Objects.requireNonNull;

import dev.isobar.core.result.Result;
import dev.isobar.text.Unit;
import java.util.EnumMap;
import java.util.Map;

/** The figures that policies are compared on. Less is better, except for MOS. */
public enum Metric {
  FLOW("flowSeconds.mean", "Mean flow time", SECONDS),
  FLOW_P99("flowSeconds.p99", "Flow time p99", SECONDS),
  WAIT("waitSeconds.mean", "Mean wait", SECONDS),
  WAIT_P99("waitSeconds.p99", "Wait p99", SECONDS),
  SLOWDOWN("meanBoundedSlowdown", "Bounded slowdown", NUMBER),
  MAKESPAN("makespanSeconds", "Makespan", SECONDS),
  DEADLINES("deadlines.missedShare", "Deadlines missed", SHARE),
  BLOCKED("calls.blockedShare", "Calls blocked", SHARE),
  WORST_HOUR("calls.worstHourBlockedShare", "Blocked in the worst hour", SHARE),
  QUEUED("calls.queuedShare", "Calls queued", SHARE),
  SETUP("calls.setupSeconds.mean", "Mean set-up time", SECONDS),
  SETUP_P99("calls.setupSeconds.p99", "Set-up time p99", SECONDS),
  MOS("calls.meanMos", "Mean MOS", NUMBER),
  UNSERVED("unservedShare", "Jobs not completed", SHARE),
  ENERGY("energyJoules", "Energy", JOULES),
  CARBON("carbonGrams", "Carbon", GRAMS),
  COST("cost", "Cost", NUMBER),
  EXTERNAL_ENERGY("external.energyJoules", "External energy", JOULES),
  EXTERNAL_COST("external.cost", "External cost", NUMBER),
  MIGRATIONS("migrations", "Migrations", NUMBER),
  MESSAGES("messages", "Messages", NUMBER);

  private final String path;
  private final String title;
  private final Unit unit;

  Metric(String path, String title, Unit unit) {
    this.path = path;
    this.title = title;
    this.unit = unit;
  }

  /** Its name in JSON and CSV, which is where a run's result has it. */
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

  /** Turns a value, or a difference, into one of which less is better. */
  public double badness(double value) {
    return this == MOS ? -value : value;
  }

  /** Leaves out means over no jobs: their 0 would reward a policy for serving nobody. */
  public static Map<Metric, Double> of(Result result) {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    for (Metric metric : values()) {
      if (metric.definedFor(result)) {
        figures.put(metric, metric.read(result));
      }
    }
    return figures;
  }

  private boolean definedFor(Result result) {
    boolean callsStarted = result.calls().offered() > 0 && result.calls().blockedShare() < 1;
    return switch (this) {
      case FLOW, FLOW_P99, SLOWDOWN -> result.batch().completed() > 0;
      case WAIT, WAIT_P99 -> result.batch().completed() > 0 || callsStarted;
      case DEADLINES -> result.deadlines().stated() > 0;
      case BLOCKED, WORST_HOUR, QUEUED -> result.calls().offered() > 0;
      case SETUP, SETUP_P99, MOS -> callsStarted;
      case UNSERVED -> result.jobs().submitted() > 0;
      case CARBON -> result.carbonGrams() != null;
      case COST -> result.cost() != null;
      default -> true;
    };
  }

  private double read(Result result) {
    Result.Jobs jobs = result.jobs();
    return switch (this) {
      case FLOW -> result.flowSeconds().mean();
      case FLOW_P99 -> result.flowSeconds().p99();
      case WAIT -> result.waitSeconds().mean();
      case WAIT_P99 -> result.waitSeconds().p99();
      case SLOWDOWN -> result.meanBoundedSlowdown();
      case MAKESPAN -> result.makespanSeconds();
      case DEADLINES -> result.deadlines().missedShare();
      case BLOCKED -> result.calls().blockedShare();
      case WORST_HOUR -> result.calls().worstHourBlockedShare();
      case QUEUED -> result.calls().queuedShare();
      case SETUP -> result.calls().setupSeconds().mean();
      case SETUP_P99 -> result.calls().setupSeconds().p99();
      case MOS -> result.calls().meanMos();
      case UNSERVED -> (double) (jobs.submitted() - jobs.completed()) / jobs.submitted();
      case ENERGY -> result.energyJoules();
      case CARBON -> requireNonNull(result.carbonGrams());
      case COST -> requireNonNull(result.cost());
      case EXTERNAL_ENERGY -> result.external().energyJoules();
      case EXTERNAL_COST -> result.external().cost();
      case MIGRATIONS -> (double) result.migrations();
      case MESSAGES -> (double) result.messages();
    };
  }
}
