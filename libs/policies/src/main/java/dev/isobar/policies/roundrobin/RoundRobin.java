package dev.isobar.policies.roundrobin;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import java.util.List;

/**
 * Each balancer deals its jobs to the sites in turn, passing over those that are not eligible. It
 * begins with its own site, so that balancers do not all begin on the same one. Reads no reports.
 */
public final class RoundRobin implements PolicyProvider<NoParameters> {
  @Override
  public String name() {
    return "round-robin";
  }

  @Override
  public String summary() {
    return "Deals jobs to the sites in turn, whatever their size or load.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.BASELINE;
  }

  @Override
  public NoParameters defaults() {
    return new NoParameters();
  }

  @Override
  public Policy create(PolicyContext context, NoParameters parameters) {
    return new Dealer(context);
  }

  private static final class Dealer implements Policy {
    private final PolicyContext context;
    private int turn;

    Dealer(PolicyContext context) {
      this.context = context;
      this.turn = context.self();
    }

    @Override
    public void arrived(List<JobView> jobs) {
      for (JobView job : jobs) {
        for (int left = context.sites(); left > 0 && !context.eligible(job, turn); left--) {
          advance();
        }
        context.note("next in turn");
        context.place(job, turn);
        advance();
      }
    }

    private void advance() {
      turn = (turn + 1) % context.sites();
    }
  }
}
