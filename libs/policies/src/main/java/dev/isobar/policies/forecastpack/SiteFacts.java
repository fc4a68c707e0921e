package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.PolicyContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What holds of all the sites together. It is worked out once, and not by each balancer.
 *
 * @param mostCores of speed 1, on one server
 * @param mostGpus on one server
 * @param builtForCalls whether any site states an address or a number of calls
 * @param ofEachRhythm sites whose tariffs between them change whenever any site's does
 */
record SiteFacts(
    double cores,
    double mostCores,
    double mostGpus,
    boolean builtForCalls,
    boolean allTimeShared,
    List<Site> ofEachRhythm) {

  static SiteFacts of(PolicyContext context) {
    return context.federation().derived(SiteFacts.class, SiteFacts::of);
  }

  private static SiteFacts of(Federation federation) {
    List<Site> sites = federation.sites();
    Set<List<Long>> rhythms = new HashSet<>();
    return new SiteFacts(
        sites.stream().mapToDouble(Site::cores).sum(),
        sites.stream()
            .mapToDouble(site -> site.coresPerServer() * site.effectiveSpeed())
            .max()
            .orElseThrow(),
        sites.stream().mapToDouble(Site::gpusPerServer).max().orElseThrow(),
        sites.stream().anyMatch(SiteFacts::builtForCalls),
        sites.stream().allMatch(site -> site.queue() == QueueDiscipline.TIME_SHARED),
        sites.stream().filter(site -> rhythms.add(rhythm(site))).toList());
  }

  private static boolean builtForCalls(Site site) {
    int lines = site.limits().callsPerServer();
    return site.address() != null || (lines > 0 && lines < Integer.MAX_VALUE);
  }

  private static List<Long> rhythm(Site site) {
    HourlySeries carbon = site.tariff().carbon();
    HourlySeries price = site.tariff().electricityPrice();
    return List.of(carbon.step(), carbon.changeAfter(0), price.step(), price.changeAfter(0));
  }
}
