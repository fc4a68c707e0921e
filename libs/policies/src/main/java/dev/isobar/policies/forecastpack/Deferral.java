package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Puts batch jobs off to cleaner or cheaper hours, as far as their deadlines allow. */
final class Deferral {
  /** Jobs that some site cannot run are planned for the best site that can. */
  private record Scope(int site, boolean pinned) {}

  private static final Scope ANYWHERE = new Scope(-1, false);

  private final PolicyContext context;
  private final MeritOrder order;
  private final Consumer<JobView> release;
  private final Runnable newStep;
  private final LoadShares shares;
  private final PreferredSites preferred;
  private final Map<Scope, DeferredJobs> deferred = new LinkedHashMap<>();

  /**
   * {@code newStep} runs in each step of the tariffs in which jobs are held. A balancer whose own
   * site is idle would otherwise not see the load that they must leave room for.
   */
  Deferral(
      PolicyContext context,
      MeritOrder order,
      LoadShares shares,
      PreferredSites preferred,
      Consumer<JobView> release,
      Runnable newStep) {
    this.newStep = newStep;
    this.context = context;
    this.order = order;
    this.shares = shares;
    this.preferred = preferred;
    this.release = release;
  }

  /** Releases the job now, or holds it until its time. */
  void enter(JobView job) {
    if (order.nextChange() == Time.NEVER) {
      release.accept(job);
    } else if (job.options().deadline() == Time.UNSET || job.estimate() == 0 || !putOff(job)) {
      shares.notPutOff(job);
      release.accept(job);
    }
  }

  void leave(JobView job) {
    deferred.values().forEach(jobs -> jobs.remove(job));
  }

  void sitesChanged() {
    deferred.values().forEach(DeferredJobs::sitesChanged);
  }

  /** Returns false if the job has no time to spare. */
  private boolean putOff(JobView job) {
    double slowest = Double.POSITIVE_INFINITY;
    double stretch = 1;
    long longestWake = 0;
    int best = -1;
    boolean anywhere = true;
    for (int index : order.sites()) {
      if (context.eligible(job, index)) {
        Site site = context.federation().site(index);
        slowest = Math.min(slowest, site.effectiveSpeed());
        stretch = Math.max(stretch, Resources.stretch(job, site));
        longestWake = Math.max(longestWake, site.power().wakeTime());
        best = best < 0 ? index : best;
      } else {
        anywhere &= !context.inService(index);
      }
    }
    long run = (long) Math.ceil(Math.min(Time.LIMIT, job.estimate() / slowest));
    long latest = latestStart(job, run, longestWake);
    if (best < 0 || latest <= context.now()) {
      return false;
    }
    Scope scope = anywhere ? ANYWHERE : new Scope(best, job.options().pinned());
    deferred.computeIfAbsent(scope, this::newQueue).add(job, stretch, run, latest);
    return true;
  }

  /**
   * It leaves time to wake a server, and ends within the forecast. A job that waited for as long as
   * {@code overflow.after} would be sent to a cloud.
   */
  private long latestStart(JobView job, long run, long wake) {
    Rules rules = context.federation().rules();
    long inTime = Deadlines.aim(job) - run;
    if (!rules.overflow().clouds().isEmpty()) {
      inTime = Math.min(inTime, job.arrival() + rules.overflow().after() - Tuning.SLOT);
    }
    return Math.min(inTime - wake, context.now() + rules.forecast().horizon() - run);
  }

  private DeferredJobs newQueue(Scope scope) {
    boolean anywhere = scope.equals(ANYWHERE);
    return new DeferredJobs(
        context,
        order,
        site -> anywhere || site == scope.site(),
        shares,
        preferred,
        () -> anywhere ? shares.ofFederation() : shares.ofSite(scope.site(), scope.pinned()),
        release,
        newStep);
  }
}
