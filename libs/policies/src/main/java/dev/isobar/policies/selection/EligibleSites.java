package dev.isobar.policies.selection;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** Ways to pick among the sites that may take a job. A held job always has at least one. */
public final class EligibleSites {
  /** After this many misses few sites are eligible, and a scan is cheaper than more draws. */
  private static final int MAX_DRAWS = 16;

  private EligibleSites() {}

  /** Whether a job may be refused once more without going back to the broker. If not, place it. */
  public static boolean mayOffer(JobView job) {
    return job.refusedBy().size() < JobView.MAX_REFUSALS;
  }

  /** One of them, each as likely as any other. O(1) unless few are eligible. */
  public static int draw(PolicyContext context, JobView job) {
    for (int draws = 0; draws < MAX_DRAWS; draws++) {
      int site = context.random().nextInt(context.sites());
      if (context.eligible(job, site)) {
        return site;
      }
    }
    return lowest(context, job, site -> 0);
  }

  /** The less loaded of two independent draws. A tie goes to the first, and so at random. */
  public static int betterOfTwo(PolicyContext context, JobView job) {
    int first = draw(context, job);
    int second = draw(context, job);
    return context.load(first) <= context.load(second) ? first : second;
  }

  /** The one with the lowest score, ties at random. O(sites). */
  public static int lowest(PolicyContext context, JobView job, IntToDoubleFunction score) {
    return lowest(context, job, Stride.ALL, score);
  }

  /** The same of a {@link Stride sample} of the sites if that one will do, and else of all. */
  public static int lowestOfSample(
      PolicyContext context, JobView job, IntToDoubleFunction score, IntPredicate willDo) {
    Stride sample = Stride.over(context, context.sites());
    int best = lowest(context, job, sample, score);
    return sample.equals(Stride.ALL) || (context.eligible(job, best) && willDo.test(best))
        ? best
        : lowest(context, job, score);
  }

  /** If none of these sites is eligible, it is this site. */
  private static int lowest(
      PolicyContext context, JobView job, Stride among, IntToDoubleFunction score) {
    int best = context.self();
    double least = Double.POSITIVE_INFINITY;
    int ties = 0;
    boolean anywhere = context.eligibleAnywhere(job);
    for (int site = among.first(), sites = context.sites(); site < sites; site += among.step()) {
      if (anywhere || context.eligible(job, site)) {
        double value = score.applyAsDouble(site);
        if (value < least) {
          least = value;
          best = site;
          ties = 1;
        } else if (value == least && context.random().nextInt(++ties) == 0) {
          best = site;
        }
      }
    }
    return best;
  }
}
