package dev.isobar.study.size;

import dev.isobar.core.result.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer. The figures from {@code blockedShare} on are of one whole run with no site lost.
 *
 * @param waitGoalSeconds null if there are no batch jobs
 * @param cases with no site lost, and then with each in turn
 */
public record Sizing(
    String scenario,
    String policy,
    String powerPolicy,
    double blockedGoal,
    @Nullable Double waitGoalSeconds,
    int survive,
    int servers,
    List<SiteSize> sites,
    List<Case> cases,
    double blockedShare,
    long droppedCalls,
    @Nullable Double meanMos,
    Result.Batch batch,
    double energyJoules,
    double totalEnergyJoules,
    @Nullable Double carbonGrams,
    @Nullable Double cost,
    List<String> assumptions) {

  /**
   * One site.
   *
   * @param lines how many calls of the mean size it carries at once
   * @param peakErlangs what its own callers offer in their busiest hour
   * @param erlangBLines what Erlang B asks for to meet the goal with that traffic alone
   */
  public record SiteSize(
      String name, int servers, int cores, long lines, double peakErlangs, long erlangBLines) {}

  /**
   * The worst hour of any origin.
   *
   * @param hour from the start of the run; null if steady hours were judged together
   * @param date when that hour begins in the call records; null if they have no dates
   * @param margin half the width of the share's 95% interval
   * @param batchWait null if there are no batch jobs
   * @param crash what losing that site amid the peak hour costs
   */
  public record Case(
      @Nullable String lost,
      String origin,
      @Nullable Long hour,
      @Nullable String date,
      double worstHourBlockedShare,
      double margin,
      @Nullable BatchWait batchWait,
      int runs,
      @Nullable CrashLosses crash) {}

  /**
   * What a crash costs, from one run.
   *
   * @param droppedCalls those on the site, and those sent to it before its loss was noticed
   * @param nextHourBlockedShare of all the calls of the hour that follows
   */
  public record CrashLosses(long droppedCalls, double nextHourBlockedShare) {}

  /** Of the origin whose batch jobs wait longest. */
  public record BatchWait(String origin, double meanSeconds) {}
}
