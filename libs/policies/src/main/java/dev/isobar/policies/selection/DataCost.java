package dev.isobar.policies.selection;

import dev.isobar.core.model.Input;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;

/**
 * Lets a policy whose own rule knows nothing of data count the time that it takes to move. Where
 * data moves in no time, every choice stands.
 */
public final class DataCost {
  /** Inputs that take less than this share of a job's run leave a policy's choice alone. */
  private static final double NEGLIGIBLE = 0.1;

  /**
   * A search of a queue passes over this many jobs that are not worth moving, and then takes those
   * like them to be no better. Otherwise each search could read the whole queue.
   */
  public static final int MAX_PASSED_OVER = 32;

  private DataCost() {}

  /**
   * The chosen site, unless the job should complete sooner at one that is nearer its inputs: this
   * site, or one where they lie. For a policy that has every site's reports.
   */
  public static int orNearInputs(PolicyContext context, JobView job, int chosen) {
    if (negligible(context, job, chosen)) {
      return chosen;
    }
    int best = orHere(context, job, chosen);
    for (Input input : Input.totalsBySite(job.inputs())) {
      if (input.site() < context.sites()) {
        best = better(context, job, best, input.site());
      }
    }
    return best;
  }

  /** Like {@link #orNearInputs}, for a policy that has only this site's reports. */
  public static int orHere(PolicyContext context, JobView job, int chosen) {
    return better(context, job, chosen, context.self());
  }

  /**
   * Offers a job to a site, but places it there if it has much data there. A site that refuses a
   * job cannot get it again, so the data would have to move however long that took.
   */
  public static void offerOrPlace(PolicyContext context, JobView job, int site) {
    int another = (site + 1) % context.sites();
    if (!negligible(context, job, another)
        && job.inputs().stream().anyMatch(input -> input.site() == site)) {
      context.place(job, site);
    } else {
      context.offer(job, site);
    }
  }

  /**
   * Whether what a move carries would arrive before the job has started here or, if it runs, ended.
   */
  public static boolean worthMoving(PolicyContext context, SiteJob own, int to) {
    return transferShare(context, own, to) < 1;
  }

  /** Like {@link #worthMoving}, for a job that queues or shares cores at any site. */
  public static boolean worthMoving(PolicyContext context, JobView job, int from, int to) {
    if (context.federation().site(from).queue() != QueueDiscipline.TIME_SHARED) {
      long transfer = context.transferTime(job, to);
      return transfer == 0 || transfer < queueTime(context, from);
    }
    long transfer = context.federation().network().transferTime(from, to, job.options().memory());
    return transfer == 0 || transfer < runTime(context, job, from);
  }

  /**
   * The time of a move's transfer over the longest that would be worth it. Jobs that are sent
   * together share a link, so theirs must add up to less than 1.
   */
  public static double transferShare(PolicyContext context, SiteJob own, int to) {
    long transfer = context.moveTime(own, to);
    if (transfer == 0) {
      return 0;
    }
    double longest =
        own.running()
            ? runTime(context, own.job(), context.self()) - (context.now() - own.since())
            : queueTime(context, context.self());
    return transfer / Math.max(0, longest);
  }

  private static int better(PolicyContext context, JobView job, int chosen, int other) {
    if (negligible(context, job, chosen)
        || !context.eligible(job, other)
        || context.transferTime(job, other) >= context.transferTime(job, chosen)) {
      return chosen;
    }
    Completion completion = new Completion(context, job);
    if (completion.at(other) >= completion.at(chosen)) {
      return chosen;
    }
    context.note("nearer its inputs, where it should complete sooner than at the first choice");
    return other;
  }

  private static boolean negligible(PolicyContext context, JobView job, int site) {
    return context.transferTime(job, site) <= NEGLIGIBLE * job.estimate();
  }

  private static double runTime(PolicyContext context, JobView job, int index) {
    Site site = context.federation().site(index);
    double sharing = site.queue() == QueueDiscipline.TIME_SHARED ? context.load(index) : 1;
    return job.estimate() / site.effectiveSpeed() * Math.max(1, sharing);
  }

  private static double queueTime(PolicyContext context, int index) {
    return Time.SECOND * Completion.backlog(context, index);
  }
}
