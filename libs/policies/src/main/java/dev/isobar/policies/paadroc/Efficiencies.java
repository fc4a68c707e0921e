package dev.isobar.policies.paadroc;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.policies.selection.SiteRanking;

/** The sites in order of efficiency, and their sizes, which all balancers of a federation share. */
final class Efficiencies {
  private final int[] sites;
  private final int[] ranks;
  private final double[] wattsPerWork;
  private final int[] servers;
  private final double[] serverWork;

  private Efficiencies(Federation federation) {
    sites = SiteRanking.byEfficiency(federation);
    ranks = new int[sites.length];
    for (int rank = 0; rank < sites.length; rank++) {
      ranks[sites[rank]] = rank;
    }
    wattsPerWork = federation.sites().stream().mapToDouble(Site::wattsPerWork).toArray();
    servers = federation.sites().stream().mapToInt(Site::servers).toArray();
    serverWork =
        federation.sites().stream()
            .mapToDouble(site -> site.coresPerServer() * site.effectiveSpeed())
            .toArray();
  }

  static Efficiencies of(Federation federation) {
    return federation.derived(Efficiencies.class, Efficiencies::new);
  }

  /** The most efficient site has rank 0. */
  int siteAt(int rank) {
    return sites[rank];
  }

  int rankOf(int site) {
    return ranks[site];
  }

  double wattsPerWork(int site) {
    return wattsPerWork[site];
  }

  int servers(int site) {
    return servers[site];
  }

  /** What one of its servers does in a second. */
  double serverWork(int site) {
    return serverWork[site];
  }
}
