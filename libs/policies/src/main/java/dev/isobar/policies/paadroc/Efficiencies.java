package dev.isobar.policies.paadroc;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.policies.selection.SiteRanking;

/** The sites in order of efficiency, which all balancers of a federation share. */
final class Efficiencies {
  private final int[] sites;
  private final int[] ranks;
  private final double[] wattsPerWork;

  private Efficiencies(Federation federation) {
    sites = SiteRanking.byEfficiency(federation);
    ranks = new int[sites.length];
    for (int rank = 0; rank < sites.length; rank++) {
      ranks[sites[rank]] = rank;
    }
    wattsPerWork = federation.sites().stream().mapToDouble(Site::wattsPerWork).toArray();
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
}
