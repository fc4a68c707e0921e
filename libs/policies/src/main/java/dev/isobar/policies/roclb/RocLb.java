package dev.isobar.policies.roclb;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.migration.SurplusJobs;
import java.util.List;

/**
 * Rate-of-Change load balancing (Campos and Scherson). Jobs start at home. A site that is running
 * out of work asks for some, and one above its upper bound gives its oldest jobs. O(1) a job.
 */
public final class RocLb implements PolicyProvider<RocLb.Settings> {
  /** What a scenario may set. Bounds are demand per core. */
  public record Settings(
      @Parameter(value = "The load below which a site asks for work", max = 100)
          double criticalBound,
      @Parameter(value = "The load that it asks to be brought up to", max = 100) double lowerBound,
      @Parameter(value = "The load above which a site gives work away", max = 100)
          double upperBound,
      @Parameter(value = "The time between two samples of the load", time = true, min = 0.001)
          long sampleInterval,
      @Parameter(
              value = "How long work takes to come, besides network delay",
              time = true,
              min = 0.001)
          long responseDelay) {
    public Settings {
      Bounds.requireOrdered(criticalBound, lowerBound, upperBound);
    }
  }

  @Override
  public String name() {
    return "roc-lb";
  }

  @Override
  public String summary() {
    return "Starts jobs at home; a site that is running out of work pulls some from a busy one.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public Settings defaults() {
    return new Settings(0.7, 0.9, 1, 5 * Time.SECOND, Time.SECOND);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return Talk.TYPES;
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Puller(context, settings);
  }

  private static final class Puller implements Policy {
    private final PolicyContext context;
    private final Bounds bounds;
    private final long responseDelay;
    private final SurplusJobs surplus;
    private final Exchange exchange;
    private final Sampler sampler;

    Puller(PolicyContext context, Settings settings) {
      this.context = context;
      this.bounds =
          Bounds.of(
              (double) context.site().capacity(),
              settings.criticalBound(),
              settings.lowerBound(),
              settings.upperBound());
      this.responseDelay =
          settings.responseDelay() + Exchange.longestResponse(context.federation());
      this.surplus = new SurplusJobs(context, job -> true);
      this.exchange = new Exchange(context, surplus, source -> 0, time -> {});
      this.sampler = new Sampler(context, surplus, settings.sampleInterval(), this::sampled);
    }

    @Override
    public void start() {
      context.watchOwnLoad();
      context.watchOwnJobs();
    }

    @Override
    public void arrived(List<JobView> jobs) {
      for (JobView job : jobs) {
        context.note("jobs start at home, or as near as they can");
        context.place(job, context.nearestEligible(job));
      }
    }

    @Override
    public void ownLoadReported(LoadReport report) {
      surplus.reported();
      sampler.loadMayChange();
    }

    @Override
    public void received(int from, PolicyMessage message) {
      exchange.received((Talk) message, bounds.upper());
      if (message instanceof Talk.Notice) {
        askIfShort(new Trend(surplus.demand(), 0));
      }
    }

    private void sampled(Trend trend) {
      boolean lacksCores = trend.load() > bounds.upper();
      if (lacksCores || surplus.lacksGpus()) {
        exchange.advertise(site -> lacksCores || context.federation().site(site).gpus() > 0);
        // That peer may be busy too, and idle ones do not ask until they are told.
        sampler.lookAgain();
      }
      askIfShort(trend);
    }

    private void askIfShort(Trend trend) {
      exchange.request(trend.shortfall(bounds, sampler.interval(), responseDelay), responseDelay);
    }
  }
}
