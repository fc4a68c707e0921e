package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;

/**
 * Decides whether a server stays awake for a job that could not wait for one: a call, or a batch
 * job with a tight deadline. None does once the federation has shown only jobs that can wait.
 */
final class Standby {
  private final PolicyContext context;
  private final MeritOrder order;
  private final boolean builtForCalls;
  private long neededUntil;
  private boolean batchSeen;

  Standby(PolicyContext context, MeritOrder order) {
    this.context = context;
    this.order = order;
    this.builtForCalls = SiteFacts.of(context).builtForCalls();
    this.neededUntil = context.now() + Tuning.MEMORY;
  }

  boolean needed() {
    return builtForCalls || !batchSeen || context.now() < neededUntil;
  }

  void sampled(DemandSample sample) {
    batchSeen |= sample.batch() > 0;
    if (sample.calls() > 0) {
      renew();
    }
  }

  void arrived(JobView job) {
    if (!job.call() && Deadlines.allowsWaking(job, context.site())) {
      return;
    }
    // No report shows a deadline, or a call that found no server awake.
    boolean news = job.call() ? !needed() : neededUntil - context.now() < Time.DAY;
    if (news) {
      for (int site : order.inReach()) {
        if (site != context.self() && context.inService(site)) {
          context.send(site, new Hint.StandBy());
        }
      }
    }
    if (news || job.call()) {
      renew();
    }
  }

  void renew() {
    neededUntil = context.now() + Tuning.DAYS * Time.DAY;
  }
}
