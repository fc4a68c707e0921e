package dev.isobar.core.broker;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;

/** Decides when a job overflows and to which external cloud, and keeps the budget. */
final class ExternalClouds {
  static final int NONE = -1;

  private final BrokerState state;
  private final Federation federation;
  private final Overflow overflow;

  /** Time for a job to reach a site, refusals included. After that, a policy is holding it back. */
  private final long placingTime;

  ExternalClouds(BrokerState state) {
    this.state = state;
    this.federation = state.federation;
    this.overflow = federation.rules().overflow();
    this.placingTime =
        Time.SECOND + 2L * (JobView.MAX_REFUSALS + 1) * federation.network().longestDelay();
  }

  /**
   * When a job that begins to wait now overflows if it is still in the same place, or {@link
   * Time#NEVER}. A call overflows only when it would be blocked.
   */
  long overflowTime(JobRecord job, long now) {
    if (overflow.clouds().isEmpty() || job.isCall() || job.progress().transferring()) {
      return Time.NEVER;
    }
    long earliest = job.phase() == JobPhase.AT_BALANCER ? now + placingTime : now;
    long transferred = job.progress().transfersOrNone().time();
    return Math.max(earliest, transferred + job.progress().readyAt(job.job()) + overflow.after());
  }

  /**
   * Takes the job's whole price from the budget, and returns the place of the cheapest cloud that
   * may run it. Returns {@link #NONE} if there is none.
   */
  int reserveCheapest(JobRecord job) {
    if (!mayLeaveFederation(job)) {
      return NONE;
    }
    int best = NONE;
    double least = overflow.budget() - state.spent;
    for (int place = federation.places() - 1; place >= federation.size(); place--) {
      Overflow.Cloud cloud = federation.cloud(place);
      double price = cloud.cost(job.job(), cloud.runTime(job.job()));
      if (price <= least && (!job.isCall() || cloud.delay() <= federation.rules().maxCallDelay())) {
        best = place;
        least = price;
      }
    }
    state.spent += best == NONE ? 0 : least;
    return best;
  }

  /** Takes the price of more time for a call on a cloud from the budget, if it fits. */
  boolean reserveMore(JobRecord call, long time) {
    double price = federation.cloud(call.site()).cost(call.job(), time);
    boolean fits = price <= overflow.budget() - state.spent;
    state.spent += fits ? price : 0;
    return fits;
  }

  /** When a job that runs on a cloud completes. */
  long endTime(JobRecord job) {
    if (job.job().openEnded()) {
      return job.leaseEnd();
    }
    return Time.plus(job.progress().startedAt(), federation.cloud(job.site()).runTime(job.job()));
  }

  /** Returns the cost of the time that a job has run, and puts the rest back in the budget. */
  double settle(JobRecord running, long now) {
    Job job = running.job();
    Overflow.Cloud cloud = federation.cloud(running.site());
    long runTime = endTime(running) - running.progress().startedAt();
    long ran = Math.max(0, Math.min(runTime, now - running.progress().startedAt()));
    state.spent -= cloud.cost(job, runTime - ran);
    return cloud.cost(job, ran);
  }

  /** Puts back the whole price of a job that never reached its cloud. */
  void refund(JobRecord job) {
    Overflow.Cloud cloud = federation.cloud(job.site());
    state.spent -= cloud.cost(job.job(), cloud.runTime(job.job()));
  }

  private static boolean mayLeaveFederation(JobRecord job) {
    JobOptions options = job.job().options();
    return job.phase().leadsTo(JobPhase.ON_CLOUD)
        && !job.progress().started()
        && !options.pinned()
        && options.task() == null
        && options.gpus() == 0
        && options.requires().isEmpty();
  }
}
