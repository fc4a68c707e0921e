package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.EligibleSites;
import dev.isobar.policies.selection.FreeCapacity;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Sends each job to one of the best sites that can start it, or else to where it waits least. Only
 * sites that keep its deadline count.
 */
final class Placer {
  /** Where a job went, and whether that site seemed able to start it at once. */
  record Placement(int site, boolean startsNow) {}

  private final PolicyContext context;
  private final MeritOrder order;
  private final PreferredSites preferred;
  private final CandidateSites forCalls;
  private final CandidateSites forBatch;
  private final ShortJobs shortJobs;

  Placer(PolicyContext context, MeritOrder order, PreferredSites preferred) {
    this.context = context;
    this.order = order;
    this.preferred = preferred;
    this.shortJobs = new ShortJobs(context, this::place);

    this.forCalls = new CandidateSites(context, order, Tuning.FIRST_DRAW, Tuning.CALLS_REFUSED);
    this.forBatch = new CandidateSites(context, order, 1, Tuning.BATCH_REFUSED);
  }

  Placement place(JobView job) {
    order.expect(Cores.toCores(job.cores()), job.options().gpus());
    IntPredicate inTime = Deadlines.sitesFor(context, job);
    IntPredicate best = preferred.among(inTime, job);
    int site = candidates(job).draw(job, best);
    if (site < 0) {
      site = job.call() ? shortestQueue(job, inTime) : soonestFree(job, best);
      site = DataCost.orNearInputs(context, job, site);
      return shortJobs.await(job, site) ? new Placement(site, false) : queue(job, site);
    }
    int nearInputs = DataCost.orNearInputs(context, job, site);
    if (nearInputs != site) {
      return queue(job, nearInputs);
    }
    int asleep = job.call() ? -1 : worthWaking(job, site);
    if (asleep >= 0 && DataCost.orNearInputs(context, job, asleep) == asleep) {
      context.note("a better site saves more on it than waking a server there costs");
      return queue(job, asleep);
    }
    context.note("among the first free places, best sites first");
    if (EligibleSites.mayOffer(job) && !preferred.limited(job) && !onlyOneInTime(job, inTime)) {
      DataCost.offerOrPlace(context, job, site);
    } else {
      context.place(job, site);
    }
    return placed(job, new Placement(site, true));
  }

  private Placement queue(JobView job, int site) {
    context.place(job, site);
    return placed(job, new Placement(site, false));
  }

  private Placement placed(JobView job, Placement placement) {
    shortJobs.placed(job, placement);
    return placement;
  }

  void withdrawn(JobView job) {
    shortJobs.leave(job);
  }

  /** A job that this site refused could not come back to it. */
  private boolean onlyOneInTime(JobView job, IntPredicate inTime) {
    return Deadlines.stated(job)
        && IntStream.range(0, context.sites()).filter(inTime).limit(2).count() == 1;
  }

  void refused(JobView job) {
    context.count("offersRefused", 1);
    candidates(job).refused();
  }

  /** A site with sleeping servers that is a better choice than this awake one, or -1. */
  private int worthWaking(JobView job, int awake) {
    if (order.isBest(awake)) {
      return -1;
    }
    int better =
        order.oneOfTheFirst(
            site ->
                context.report(site).awakeServers() < context.federation().site(site).servers()
                    && Resources.roomFor(
                        context, job, site, preferred.reserves().keptFree(site, job.estimate()))
                    && context.eligible(job, site),
            awake);
    if (better < 0) {
      return -1;
    }
    Site site = context.federation().site(better);
    double run = job.estimate() / site.effectiveSpeed();
    return run > order.paybackTime(awake, better, 0)
            && Deadlines.met(job, context.now() + site.power().wakeTime() + run)
        ? better
        : -1;
  }

  private CandidateSites candidates(JobView job) {
    return job.call() ? forCalls : forBatch;
  }

  /** A core frees up on a busy site far sooner than a server wakes. */
  private int shortestQueue(JobView call, IntPredicate inTime) {
    context.note("no site has room, so it goes to the least demand per awake core");
    int site =
        EligibleSites.lowest(context, call, index -> FreeCapacity.awakeLoad(context, call, index));
    return context.report(site).awakeServers() > 0 ? site : soonestFree(call, inTime);
  }

  private int soonestFree(JobView job, IntPredicate inTime) {
    int asleep =
        order.oneOfTheFirst(site -> Resources.roomFor(context, job, site, 0) && inTime.test(site));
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
          return inTime.test(index)
              ? (job.cores() - FreeCapacity.onceAwake(context, job, index))
                  / (site.capacity() * site.effectiveSpeed())
              : Double.POSITIVE_INFINITY;
        });
  }
}
