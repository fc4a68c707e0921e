package dev.isobar.core.result;

import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;

/** Totals of one origin or group. */
public final class ShareTally {
  /** The form that a ledger stores. */
  public record Saved(long completed, double cost, long firstArrival, long lastEnd, double flow) {}

  private long completed;
  private double cost;
  private long firstArrival = Time.NEVER;
  private long lastEnd;
  private double flow;

  void add(Outcome outcome) {
    boolean done = outcome.state() == JobState.COMPLETED;
    add(
        new Saved(
            done ? 1 : 0,
            outcome.progress().cost(),
            outcome.job().arrival(),
            outcome.endedAt(),
            done ? outcome.flow() : 0));
  }

  void add(Saved more) {
    completed += more.completed();
    cost += more.cost();
    firstArrival = Math.min(firstArrival, more.firstArrival());
    lastEnd = Math.max(lastEnd, more.lastEnd());
    flow += more.flow();
  }

  Saved save() {
    return new Saved(completed, cost, firstArrival, lastEnd, flow);
  }

  Result.Share share(String name) {
    return new Result.Share(
        name,
        completed,
        cost,
        Time.toSeconds(Math.max(0, lastEnd - firstArrival)),
        Time.toSeconds(Tally.ratio(flow, completed)));
  }
}
