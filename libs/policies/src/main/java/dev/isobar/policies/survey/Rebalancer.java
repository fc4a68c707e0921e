package dev.isobar.policies.survey;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.migration.SurplusJobs;
import dev.isobar.policies.selection.FreeCapacity;
import dev.isobar.policies.timing.CoalescingTimer;
import java.util.List;

/**
 * A policy that starts jobs at home, and moves them in rounds. A round follows each change of its
 * site's load. While the load stays the same, rounds come ever more seldom and then stop.
 */
abstract class Rebalancer implements Policy {
  private static final int MAX_REPEATS = 12;

  final PolicyContext context;
  final SurplusJobs jobs;
  private final long interval;
  private final CoalescingTimer timer;
  private long nextRound;
  private int repeats;

  Rebalancer(PolicyContext context, long interval) {
    this.context = context;
    this.interval = interval;
    // Moving a running job pauses it, so those that queue go first.
    jobs =
        new SurplusJobs(
            context, own -> !own.running() || context.report(context.self()).queuedJobs() == 0);
    timer = new CoalescingTimer(context, this::play);
  }

  /** Plays a round, and returns whether another could help. */
  abstract boolean round();

  @Override
  public void start() {
    context.watchOwnJobs();
    context.watchOwnLoad();
  }

  @Override
  public void arrived(List<JobView> arrived) {
    for (JobView job : arrived) {
      context.note("a job starts at its home, or the nearest site that can run it");
      context.place(job, context.nearestEligible(job));
    }
  }

  @Override
  public void ownLoadReported(LoadReport report) {
    jobs.reported();
    askForRound();
  }

  final void askForRound() {
    repeats = 0;
    timer.runWithin(Math.max(0, nextRound - context.now()));
  }

  /** The demand at a site that waking its servers will not meet, in millionths of a core. */
  final long backlog(int index) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    long met =
        report.awakeServers() == site.servers()
            ? FreeCapacity.taken(context, index)
            : site.capacity();
    return Math.max(0, report.demand() - met);
  }

  /** Another site, each as likely as any other. There must be one. */
  final int drawPeer() {
    return (context.self() + 1 + context.random().nextInt(context.sites() - 1)) % context.sites();
  }

  private void play() {
    nextRound = context.now() + interval;
    if (context.sites() > 1 && round() && repeats < MAX_REPEATS) {
      timer.runWithin(interval << repeats++);
    }
  }
}
