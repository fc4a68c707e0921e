package dev.isobar.study.compare;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import java.util.function.Function;

/** The built-in policies, and some that only a test would want. */
final class TestPolicies {
  /** How long {@code late} holds each batch job. */
  static final long HOLD = 2 * Time.HOUR;

  static final PolicyCatalog CATALOG =
      PolicyCatalog.installed()
          .with(new Named("no-calls", context -> holding(context, JobKind.VOIP)))
          .with(new Named("late", context -> holding(context, JobKind.BATCH)))
          .with(new Named("dice-0", context -> dice(context, 0)))
          .with(new Named("dice-1", context -> dice(context, 1)))
          .with(new Named("dice-2", context -> dice(context, 2)))
          .with(new Named("dice-3", context -> dice(context, 3)));

  private TestPolicies() {}

  /** Holds jobs of one kind, so that calls are blocked and batch jobs start far too late. */
  private static Policy holding(PolicyContext context, JobKind kind) {
    return jobs ->
        jobs.forEach(
            job -> {
              if (job.kind() != kind) {
                context.place(job, context.nearestEligible(job));
              } else if (kind == JobKind.BATCH) {
                context.after(
                    HOLD,
                    () -> {
                      if (context.held().contains(job)) {
                        context.place(job, context.nearestEligible(job));
                      }
                    });
              }
            });
  }

  /** Random placement. Labels of one policy share its draws, so each of these keeps its own. */
  private static Policy dice(PolicyContext context, int kept) {
    return jobs ->
        jobs.forEach(
            job ->
                context.place(job, context.random().ints(4, 0, context.sites()).toArray()[kept]));
  }

  private record Named(String name, Function<PolicyContext, Policy> policy)
      implements PolicyProvider<NoParameters> {
    @Override
    public String summary() {
      return "";
    }

    @Override
    public NoParameters defaults() {
      return new NoParameters();
    }

    @Override
    public Policy create(PolicyContext context, NoParameters parameters) {
      return policy.apply(context);
    }
  }
}
