package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.PolicyContext;
import java.util.List;

/**
 * How full a server could be: the highest recent demand of the whole federation, up to what the
 * largest server carries.
 */
final class ExpectedLoad {
  /** A whole number that rises at once, and falls to the highest of the last memory span. */
  private static final class Peak {
    final double most;
    double value;
    private long since;
    private double highestSince;

    Peak(double most, double first, long now) {
      this.most = most;
      this.value = first;
      this.since = now;
    }

    boolean changedBy(double amount, long now) {
      double before = value;
      double present = Math.min(most, Math.ceil(amount));
      highestSince = Math.max(highestSince, present);
      if (present >= value || now - since >= Tuning.MEMORY) {
        value = highestSince;
        since = now;
        highestSince = 0;
      }
      return value != before;
    }
  }

  private final PolicyContext context;
  private final Peak cores;
  private final Peak gpus;
  private double reportedCores;
  private double reportedGpus;
  private long nextReadingAt;

  ExpectedLoad(PolicyContext context) {
    SiteFacts facts = SiteFacts.of(context);
    this.context = context;
    this.nextReadingAt = context.now() + PlanTimer.surveyPeriod(context);
    this.cores = new Peak(facts.mostCores(), facts.mostCores(), context.now());
    this.gpus = new Peak(facts.mostGpus(), 0, context.now());
  }

  /** Equal for two loads that would make every server equally full. */
  List<Double> level() {
    return List.of(cores.value, gpus.value);
  }

  /** The millionths of a core that it would hold on one of a site's servers. */
  long usedOn(Site site) {
    return Math.min(
        site.serverCapacity(), Math.round(Cores.ONE * cores.value / site.effectiveSpeed()));
  }

  /** What that server would draw above a sleeping one. */
  double wattsOn(Site site) {
    int held = Math.min(site.gpusPerServer(), (int) gpus.value);
    return site.serverWatts(usedOn(site), held) - site.sleepingServerWatts();
  }

  /** Takes the demand of these sites and some that no report shows. Returns whether it changed. */
  boolean update(int[] sites, double moreCores, int moreGpus) {
    long now = context.now();
    if (now >= nextReadingAt) {
      nextReadingAt = now + Math.max(Tuning.SLOW_PERIOD, PlanTimer.surveyPeriod(context));
      read(sites);
    }
    boolean ofCores = cores.changedBy(Math.max(1, reportedCores + moreCores), now);
    boolean ofGpus = gpus.changedBy(reportedGpus + moreGpus, now);
    return ofCores || ofGpus;
  }

  private void read(int[] sites) {
    reportedCores = 0;
    reportedGpus = 0;
    for (int site : sites) {
      if (reportedCores >= cores.most && reportedGpus >= gpus.most) {
        return;
      }
      if (context.inService(site)) {
        double speed = context.federation().site(site).effectiveSpeed();
        reportedCores += Cores.toCores(context.demand(site)) * speed;
        reportedGpus += (double) context.gpuDemand(site);
      }
    }
  }
}
