package dev.isobar.scenario.keys;

import dev.isobar.core.load.Load;
import dev.isobar.core.load.OfferedWork;
import dev.isobar.core.model.Site;
import dev.isobar.scenario.trace.Demand;
import dev.isobar.scenario.trace.TimedTrace;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys under {@code fromTrace}: a site for each origin of the traces, sized for a load. */
final class DerivedSites {
  static final Keys KEYS = new Keys();
  private static final Key<Double> LOAD =
      KEYS.addMain(
          "load", Scalars.SHARE, "The load that each site's own jobs put on it, such as 70%.");

  /**
   * The work that an origin offers in a second, and the most cores and GPUs that one of its jobs
   * holds.
   */
  private record Need(OfferedWork perSecond, double maxCores, int maxGpus) {
    Need plus(Need other) {
      return new Need(
          perSecond.plus(other.perSecond),
          Math.max(maxCores, other.maxCores),
          Math.max(maxGpus, other.maxGpus));
    }
  }

  private DerivedSites() {}

  static List<Site> of(Section entry, SiteKeys keys, List<TimedTrace> traces) {
    entry.atMostOne(SiteKeys.FROM_TRACE, SiteKeys.COUNT);
    entry.atMostOne(SiteKeys.FROM_TRACE, SiteKeys.SERVERS);
    entry.atMostOne(SiteKeys.FROM_TRACE, SiteKeys.NAME);
    entry.require(!traces.isEmpty(), SiteKeys.FROM_TRACE, "needs a trace in the workload");
    Section fromTrace = entry.get(SiteKeys.FROM_TRACE);
    double load = fromTrace.get(LOAD);
    fromTrace.require(load >= 0.001 && load <= 10, LOAD, "must be a share such as 0.7 or 70%");
    List<Site> sites = new ArrayList<>();
    double owed = 0;
    for (Map.Entry<String, Need> origin : needs(entry, traces).entrySet()) {
      Site site = keys.site(origin.getKey());
      int maxGpus = origin.getValue().maxGpus();
      if (maxGpus == 0) {
        site = site.withLimits(site.limits().withGpusPerServer(0));
      }
      double serverSpeed = site.coresPerServer() * site.effectiveSpeed();
      double exact =
          Load.offered(List.of(site.withServers(1)), origin.getValue().perSecond(), 1).share()
              / load;
      double least = Math.max(1, Math.ceil(origin.getValue().maxCores() / site.coresPerServer()));
      if (site.gpus() > 0) {
        least = Math.max(least, Math.ceil((double) maxGpus / site.gpusPerServer()));
      }
      // Rounding takes the side that keeps the whole federation nearest to the load.
      double servers = Math.max(least, owed > 0 ? Math.ceil(exact) : Math.rint(exact));
      owed += (exact - servers) * serverSpeed;
      sites.add(site.withServers((int) Math.min(servers, Integer.MAX_VALUE)));
    }
    return sites;
  }

  private static Map<String, Need> needs(Section entry, List<TimedTrace> traces) {
    Map<String, Need> needs = new LinkedHashMap<>();
    SiteNames.Spellings spellings = new SiteNames.Spellings();
    Need homeless = new Need(OfferedWork.NONE, 0, 0);
    for (TimedTrace trace : traces) {
      Demand demand = Demand.of(trace);
      entry.require(
          demand.seconds() > 0,
          SiteKeys.FROM_TRACE,
          "needs jobs that arrive over some time, and " + trace.trace().path() + " has none");
      OfferedWork left = demand.total().offered();
      long jobsLeft = demand.total().jobs();
      for (Map.Entry<String, Demand.Work> origin : demand.origins().entrySet()) {
        Demand.Work work = origin.getValue();
        needs.merge(
            spellings.first(origin.getKey()),
            new Need(work.offered().times(1 / demand.seconds()), work.maxCores(), work.maxGpus()),
            Need::plus);
        left = left.plus(work.offered().times(-1));
        jobsLeft -= work.jobs();
      }
      if (jobsLeft > 0) {
        homeless =
            homeless.plus(
                new Need(
                    left.times(1 / demand.seconds()),
                    demand.total().maxCores(),
                    demand.total().maxGpus()));
      }
    }
    if (needs.isEmpty()) {
      return Map.of("site", homeless);
    }
    // Jobs with no origin are dealt to the sites in turn.
    Need share = new Need(homeless.perSecond().times(1.0 / needs.size()), 0, homeless.maxGpus());
    needs.replaceAll((name, need) -> need.plus(share));
    return needs;
  }
}
