package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.EligibleSites;
import dev.isobar.policies.selection.FreeCapacity;

/** Sends each job to one of the best sites that can start it, or else to where it waits least. */
final class Placer {
  private final PolicyContext context;
  private final MeritOrder order;
  private final CandidateSites forCalls;
  private final CandidateSites forBatch;

  Placer(PolicyContext context, MeritOrder order) {
    this.context = context;
    this.order = order;
    // A refusal doubles a call's set-up time, but hardly delays a batch job.
    this.forCalls = new CandidateSites(context, order, 24, 0.003);
    this.forBatch = new CandidateSites(context, order, 1, 0.3);
  }

  /** Returns the site that it chose. */
  int place(JobView job) {
    int site = candidates(job).draw(job);
    if (site < 0) {
      site = job.call() ? shortestQueue(job) : soonestFree(job);
      context.place(job, site);
      return site;
    }
    context.note("among the first free places, best sites first");
    if (EligibleSites.mayOffer(job)) {
      context.offer(job, site);
    } else {
      context.place(job, site);
    }
    return site;
  }

  void refused(JobView job) {
    context.count("offersRefused", 1);
    candidates(job).refused();
  }

  private CandidateSites candidates(JobView job) {
    return job.call() ? forCalls : forBatch;
  }

  /** A core frees up on a busy site far sooner than a server wakes. */
  private int shortestQueue(JobView call) {
    context.note("no site has room, so it goes to the least demand per awake core");
    int site =
        EligibleSites.lowest(context, call, index -> FreeCapacity.awakeLoad(context, call, index));
    return context.report(site).awakeServers() > 0 ? site : soonestFree(call);
  }

  private int soonestFree(JobView job) {
    int asleep =
        order.oneOfTheFirst(site -> context.hasRoom(job, site) && context.eligible(job, site));
    if (asleep >= 0) {
      context.note("no awake server has room, so it goes to a good site that can wake one");
      return asleep;
    }
    context.note("every site is full, so it joins the queue that is shortest for its site's size");
    return EligibleSites.lowest(
        context,
        job,
        index -> {
          Site site = context.federation().site(index);
          return (job.cores() - FreeCapacity.onceAwake(context, index))
              / (site.capacity() * site.effectiveSpeed());
        });
  }
}
