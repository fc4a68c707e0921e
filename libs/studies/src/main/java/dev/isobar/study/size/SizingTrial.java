package dev.isobar.study.size;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.core.result.HourlyBlocking;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.run.Interruption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * So many servers at each site, with all in service or with one lost throughout.
 *
 * @param lost a site, or {@link #NO_SITE}
 */
record SizingTrial(List<Integer> servers, int lost) {
  static final int NO_SITE = -1;

  record Played(Result result, List<HourlyBlocking.Hour> hours) {}

  /** The lost site's size is left out, so that trials which differ only in that are equal. */
  static SizingTrial without(List<Integer> servers, int lost) {
    List<Integer> rest = new ArrayList<>(servers);
    if (lost != NO_SITE) {
      rest.set(lost, 1);
    }
    return new SizingTrial(rest, lost);
  }

  private Federation resized(Federation federation) {
    List<Site> sites =
        IntStream.range(0, federation.size())
            .mapToObj(site -> federation.site(site).withServers(servers.get(site)))
            .toList();
    return new Federation(sites, federation.network(), federation.rules());
  }

  Played play(Scenario scenario, PolicyCatalog catalog) {
    return play(scenario, catalog, RunObserver.NONE);
  }

  Played play(Scenario scenario, PolicyCatalog catalog, RunObserver observer) {
    Simulation simulation =
        new Simulation(
            Interruption.checked(scenario.withFederation(resized(scenario.federation()))),
            catalog,
            observer);
    Result result = lost == NO_SITE ? simulation.run() : simulation.runWithout(lost);
    return new Played(result, simulation.tally().blocking().hours());
  }
}
