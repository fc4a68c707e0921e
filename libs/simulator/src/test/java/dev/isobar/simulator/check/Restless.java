package dev.isobar.simulator.check;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.core.policy.SiteJob;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** A policy that does everything it may, at random, to shake faults out of the core. */
final class Restless implements PolicyProvider<Provider.NoParameters> {
  @Override
  public String name() {
    return "restless";
  }

  @Override
  public String summary() {
    return "Uses every hook at random.";
  }

  @Override
  public NoParameters defaults() {
    return new NoParameters();
  }

  @Override
  public boolean managesPower() {
    return true;
  }

  @Override
  public Policy create(PolicyContext context, NoParameters parameters) {
    UniformRandomProvider random = context.random();
    return new Policy() {
      @Override
      public void start() {
        context.subscribe(Peers.ALL);
        context.watchOwnJobs();
        context.watchPlacedJobs();
        fidget();
      }

      @Override
      public void arrived(List<JobView> jobs) {
        for (JobView job : jobs) {
          switch (random.nextInt(4)) {
            case 0 -> context.place(job, anySite());
            case 1, 2 -> context.offer(job, anySite());
            default -> {}
          }
        }
      }

      private void fidget() {
        context.held().forEach(job -> context.place(job, anySite()));
        for (SiteJob own : context.ownJobs()) {
          if (random.nextInt(6) == 0) {
            context.move(own.job().serial(), context.self(), anySite());
          }
        }
        context.acceptWork(random.nextInt(4) > 0);
        context.keepAwake(random.nextInt(context.site().servers() + 1));
        context.consolidate();
        context.delayResults(anySite(), random.nextLong(3 * Time.SECOND));
        context.probe(anySite());
        context.after(random.nextLong(8 * Time.SECOND), this::fidget);
      }

      private int anySite() {
        return random.nextInt(context.sites());
      }
    };
  }
}
