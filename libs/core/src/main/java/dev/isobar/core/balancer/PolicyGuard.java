package dev.isobar.core.balancer;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import java.util.List;
import java.util.Locale;

/**
 * Makes every call into one policy. If the policy throws, the failure is reported and the held jobs
 * are placed without it. Once the policy has been replaced, calls are dropped.
 */
final class PolicyGuard {
  private final String policyName;
  private final Site site;
  private final long seed;
  private final Clock clock;
  private final HeldJobs held;
  private final BalancerObserver observer;
  private boolean closed;

  PolicyGuard(
      String policyName,
      Site site,
      long seed,
      Clock clock,
      HeldJobs held,
      BalancerObserver observer) {
    this.policyName = policyName;
    this.site = site;
    this.seed = seed;
    this.clock = clock;
    this.held = held;
    this.observer = observer;
  }

  void close() {
    closed = true;
  }

  boolean closed() {
    return closed;
  }

  void run(Runnable call) {
    if (closed) {
      return;
    }
    observer.entering(policyName);
    try {
      call.run();
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      List<TicketView> jobs = held.all();
      String message =
          String.format(
              Locale.ROOT,
              "policy %s failed at site %s%s, at %.6f s with seed %d: %s",
              policyName,
              site.name(),
              jobs.isEmpty() ? "" : " holding job " + jobs.get(0).id(),
              Time.toSeconds(clock.now()),
              seed,
              e instanceof BadInput ? e.getMessage() : e);
      observer.policyFailed(new PolicyFailure(message, e));
      jobs.forEach(job -> held.placeNearby(job.ticket()));
    } finally {
      observer.left();
    }
  }
}
