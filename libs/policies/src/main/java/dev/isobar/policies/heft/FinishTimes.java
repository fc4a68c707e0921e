package dev.isobar.policies.heft;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.Completion;
import dev.isobar.policies.selection.RecentBySite;

/**
 * When a batch job would finish on a site, in seconds from now. This balancer knows when its own
 * jobs should end. Of the others it knows only the sums in the site's report.
 */
final class FinishTimes {
  private final PolicyContext context;
  private final RecentBySite<Bookings> bookings;

  FinishTimes(PolicyContext context) {
    this.context = context;
    this.bookings = new RecentBySite<>(booked -> booked.endedBy(context.now()));
  }

  Completion of(JobView job) {
    return new Completion(context, job, (site, backlog) -> queueing(job, site, backlog));
  }

  /** Remembers that the job goes there, and returns when it should finish. */
  double book(JobView job, int site) {
    double finish = of(job).at(site);
    Bookings booked =
        bookings.getOrMake(site, () -> new Bookings(context.federation().site(site).capacity()));
    booked.advanceTo(context.now());
    booked.add(job.cores(), Time.plus(context.now(), Time.ofSeconds(finish)));
    return finish;
  }

  /** The wait for this balancer's own jobs, and then for the rest of the site's backlog. */
  private double queueing(JobView job, int site, double backlog) {
    Bookings booked = bookings.get(site);
    if (booked == null) {
      return backlog;
    }
    booked.advanceTo(context.now());
    double others =
        Math.max(0, backlog - booked.coreSeconds() / context.federation().site(site).cores());
    // Jobs may have ended before their estimates, which only the report shows.
    return Math.min(backlog, Time.toSeconds(booked.waitFor(job.cores())) + others);
  }
}
