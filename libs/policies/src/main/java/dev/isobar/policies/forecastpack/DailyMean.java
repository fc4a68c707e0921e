package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;

/** The rate at which amounts have been added, over about the last day. */
final class DailyMean {
  private final PolicyContext context;
  private final long startedAt;
  private long updatedAt;
  private double sum;

  DailyMean(PolicyContext context) {
    this.context = context;
    this.startedAt = context.now();
    this.updatedAt = startedAt;
  }

  void add(double amount) {
    sum = sum * keptSince(updatedAt) + amount;
    updatedAt = context.now();
  }

  /** Adds at this rate a second for the whole time since the last addition. */
  void addSteadily(double rate) {
    add(rate * Time.toSeconds(Time.DAY) * (1 - keptSince(updatedAt)));
  }

  double perSecond() {
    return perSecondOverAtLeast(Tuning.MEMORY);
  }

  double perSecondOverAtLeast(long span) {
    double seconds = Time.toSeconds(Time.DAY) * (1 - keptSince(startedAt));
    return sum * keptSince(updatedAt) / Math.max(seconds, Time.toSeconds(span));
  }

  private double keptSince(long time) {
    return StrictMath.exp((double) (time - context.now()) / Time.DAY);
  }
}
