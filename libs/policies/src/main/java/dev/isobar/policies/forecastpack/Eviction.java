package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.policies.timing.CoalescingTimer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes room for queued batch jobs that few other sites can run, or none. The jobs in their way go
 * to a site that has room or, for the sake of a deadline, back to their home.
 */
final class Eviction {
  /** A search reads every job here, so each time that many more make it a period rarer. */
  private static final int JOBS_PER_PERIOD = 1000;

  /** After a search that moved nothing, so do this many more queued jobs. */
  private static final int QUEUED_PER_IDLE_PERIOD = 100;

  private final PolicyContext context;
  private final MeritOrder order;
  private final CoalescingTimer nextSearch;
  private boolean movedNothing;

  Eviction(PolicyContext context, MeritOrder order) {
    this.context = context;
    this.order = order;
    this.nextSearch = new CoalescingTimer(context, this::makeRoom);
  }

  void reported(LoadReport report) {
    if (report.queuedJobs() > 0 && context.sites() > 1) {
      int jobs = report.queuedJobs() + report.runningJobs();
      int idle = movedNothing ? report.queuedJobs() / QUEUED_PER_IDLE_PERIOD : 0;
      nextSearch.runWithin(Tuning.SLOW_PERIOD * (1 + jobs / JOBS_PER_PERIOD + idle));
    }
  }

  private void makeRoom() {
    movedNothing = true;
    List<SiteJob> needy = context.ownJobs().stream().filter(Eviction::needsRoom).toList();
    if (needy.isEmpty()) {
      return;
    }
    boolean urgent = needy.stream().anyMatch(own -> Deadlines.stated(own.job()));
    Resources free = Resources.of(context.site());
    List<SiteJob> inTheWay = new ArrayList<>();
    int behind = needy.size();
    for (SiteJob own : context.ownJobs()) {
      if (own.running() || behind > 0) {
        free = free.minus(Resources.of(own.job(), context.site()));
        if (!own.job().call() && !confined(own.job())) {
          inTheWay.add(own);
        }
      }
      behind -= needsRoom(own) ? 1 : 0;
    }
    // Queued jobs move without a pause, and the newest have the longest to run.
    inTheWay.sort(Comparator.comparing(SiteJob::running).thenComparingLong(own -> -own.since()));
    Map<Integer, Long> sent = new HashMap<>();
    for (SiteJob own : inTheWay) {
      Resources held = Resources.of(own.job(), context.site());
      int to = free.lacksAnyOf(held) ? destination(own, urgent, sent) : -1;
      if (to >= 0) {
        context.note("it is in the way of a job that cannot run elsewhere");
        context.move(own.job().serial(), context.self(), to);
        context.count("jobsEvicted", 1);
        movedNothing = false;
        sent.merge(to, own.job().cores(), Long::sum);
        free = free.plus(held);
      }
    }
  }

  /** A site that can take the job, besides the cores already {@code sent} to it, or -1. */
  private int destination(SiteJob own, boolean urgent, Map<Integer, Long> sent) {
    JobView job = own.job();
    int withRoom =
        order.oneOfTheFirst(
            site ->
                Resources.roomFor(context, job, site, sent.getOrDefault(site, 0L))
                    && mayGo(own, site));
    return withRoom < 0 && urgent && mayGo(own, job.home()) ? job.home() : withRoom;
  }

  /** Not if it would end here before it had moved, or miss its deadline there. */
  private boolean mayGo(SiteJob own, int to) {
    if (to == context.self() || !context.eligible(own.job(), to)) {
      return false;
    }
    double left = own.running() ? Relocation.workLeft(context, own) : own.job().estimate();
    long pause =
        context.moveTime(own, to)
            + (own.running() ? context.federation().rules().migrationTime() : 0);
    double start = context.now() + pause + Deadlines.waitAt(context, own.job(), to);
    return left / context.site().effectiveSpeed() > pause
        && Deadlines.met(own.job(), start + left / context.federation().site(to).effectiveSpeed());
  }

  private static boolean needsRoom(SiteJob own) {
    return !own.running() && !own.job().call() && confined(own.job());
  }

  /** Whether it asks for something that most sites may lack. */
  static boolean confined(JobView job) {
    JobOptions options = job.options();
    return options.pinned() || !options.requires().isEmpty() || options.gpus() > 0;
  }
}
