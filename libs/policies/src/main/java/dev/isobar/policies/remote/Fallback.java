package dev.isobar.policies.remote;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.List;
import java.util.function.Predicate;

/** Places jobs locally while the endpoint is slow or dead. */
final class Fallback {
  private static final String FALLBACKS = "fallbacks";

  private final PolicyContext context;
  private final Remote.Parameters parameters;
  private final Predicate<JobView> take;
  private long nextTry;

  /** {@code take} makes the policy forget a job, and says whether it was still unplaced. */
  Fallback(PolicyContext context, Remote.Parameters parameters, Predicate<JobView> take) {
    this.context = context;
    this.parameters = parameters;
    this.take = take;
  }

  void start() {
    context.count(FALLBACKS, 0);
  }

  /** Whether the endpoint is to be left alone, after a failure. */
  boolean inForce() {
    return context.now() < nextTry;
  }

  /** A call that is held for a second is blocked, which is sooner than the endpoint times out. */
  void limitCalls(List<JobView> jobs) {
    List<JobView> calls = jobs.stream().filter(JobView::call).toList();
    if (!calls.isEmpty()) {
      context.after(parameters.callTimeout(), () -> place(calls));
    }
  }

  /**
   * Places all held jobs, and throws. A live balancer logs that and carries on. A simulation stops,
   * since it would otherwise report the figures of {@code local} as the endpoint's.
   */
  void failed(Exception cause) {
    nextTry = Time.plus(context.now(), parameters.retryAfter());
    place(context.held());
    throw new BadInput(parameters.url() + " gave no usable answer: " + cause, cause);
  }

  void place(List<JobView> jobs) {
    for (JobView job : jobs) {
      if (take.test(job)) {
        context.count(FALLBACKS, 1);
        context.note("the endpoint is slow or dead, so the job stays at home");
        context.place(job, context.self());
      }
    }
  }
}
