package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Keeps new batch jobs out of the last room that calls have, for as long as it takes to wake more.
 * A batch job can wait a minute and a caller cannot, so this protects calls as a wider margin
 * would. When there is no more to wake, it holds them for as long as the {@link Reserve} says.
 */
final class BatchAdmission {

  private record Waiting(JobView job, long since) {}

  private record Announcement(double cores, long oldestSince, long until) {}

  private final PolicyContext context;
  private final Consumer<JobView> place;
  private final Reserve reserve;
  private final Map<Long, Waiting> waiting = new LinkedHashMap<>();
  private final Map<Integer, Announcement> elsewhere = new TreeMap<>();
  private long waitingDemand;
  private long nextAnnouncementAt;
  private double slackCores = Double.POSITIVE_INFINITY;

  BatchAdmission(PolicyContext context, Consumer<JobView> place) {
    this.context = context;
    this.place = place;
    this.reserve = new Reserve(context);
  }

  void enter(JobView job) {
    if (waiting.isEmpty() && fits(job) && reserve.allows(job)) {
      admit(job);
    } else {
      context.count("batchJobsHeld", 1);
      waiting.put(job.serial(), new Waiting(job, context.now()));
      waitingDemand += job.cores();
    }
  }

  void leave(JobView job) {
    if (waiting.remove(job.serial()) != null) {
      waitingDemand -= job.cores();
    }
  }

  boolean holdsJobs() {
    return !waiting.isEmpty();
  }

  /** Notes what another balancer holds. That expires unless it is announced again. */
  void heard(int site, Hint.Holding holding) {
    elsewhere.put(
        site,
        new Announcement(
            holding.cores(), holding.oldestSince(), context.now() + 2 * holding.period()));
  }

  /**
   * The cores of the jobs held here and at balancers that have announced theirs. No load report
   * shows them.
   */
  double waitingCores() {
    double cores = Cores.toCores(waitingDemand);
    if (!elsewhere.isEmpty()) {
      elsewhere.values().removeIf(announcement -> context.now() > announcement.until());
      cores += elsewhere.values().stream().mapToDouble(Announcement::cores).sum();
    }
    return cores;
  }

  /** Tells these sites, once a period, what waits here, if the margin would not absorb it. */
  void announce(int[] sites, double minCores, long period) {
    double cores = Cores.toCores(waitingDemand);
    if (cores <= minCores || context.now() < nextAnnouncementAt) {
      return;
    }
    nextAnnouncementAt = context.now() + period;
    Hint holding = new Hint.Holding(cores, oldest().since(), period);
    for (int site : sites) {
      if (site != context.self() && context.inService(site)) {
        context.send(site, holding);
      }
    }
  }

  /**
   * Admits the oldest jobs as far as there is slack on awake servers, and any that have waited
   * their longest, while the federation has more than the reserved cores free.
   */
  void open(double slack, long maxWait, double reservedCores) {
    slackCores = slack;
    reserve.keep(reservedCores);
    while (!waiting.isEmpty()) {
      Waiting oldest = oldest();
      boolean due = fits(oldest.job()) || context.now() - oldest.since() >= maxWait;
      if (!due || !reserve.allows(oldest.job()) || olderJobsElsewhere(oldest)) {
        return;
      }
      leave(oldest.job());
      admit(oldest.job());
    }
  }

  private Waiting oldest() {
    return waiting.values().iterator().next();
  }

  /**
   * Whether an overload has held another balancer's jobs for clearly longer. The one with the most
   * work would otherwise get only an equal share, and fall ever further behind.
   */
  private boolean olderJobsElsewhere(Waiting own) {
    for (Announcement other : elsewhere.values()) {
      if (other.oldestSince() + Tuning.MEMORY < own.since()) {
        return true;
      }
    }
    return false;
  }

  private boolean fits(JobView job) {
    return Cores.toCores(job.cores()) <= slackCores;
  }

  private void admit(JobView job) {
    double cores = Cores.toCores(job.cores());
    slackCores -= Math.min(Tuning.SLACK_FACTOR, context.sites()) * cores;
    // The balancers that hold jobs share what is spare.
    reserve.spend((1 + elsewhere.size()) * cores);
    place.accept(job);
  }
}
