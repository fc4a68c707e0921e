package dev.isobar.scenario.keys;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Site;
import dev.isobar.scenario.trace.TimedTrace;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** All the sites of a scenario, in order, from the entries of {@code sites}. */
final class SiteList {
  private static final int MAX_SITES = 100_000;

  final List<Site> sites = new ArrayList<>();
  final SiteNames names = new SiteNames();
  private final List<Supplier<List<? extends Node>>> standalone = new ArrayList<>();
  private boolean derived;

  SiteList(List<Section> entries, ScenarioContext context, List<TimedTrace> traces) {
    for (Section entry : entries) {
      entry.check(
          () -> {
            SiteKeys keys = new SiteKeys(entry, context);
            if (entry.has(SiteKeys.FROM_TRACE)) {
              addDerived(entry, keys, traces);
            } else {
              addNamed(entry, keys);
            }
          });
    }
  }

  /** Whether some sites were made from the traces' partitions. */
  boolean derived() {
    return derived;
  }

  /** Entries for the same sites that name no file. */
  List<Node> standalone() {
    return standalone.stream().<Node>flatMap(entry -> entry.get().stream()).toList();
  }

  private void addNamed(Section entry, SiteKeys keys) {
    String name = entry.get(SiteKeys.NAME);
    entry.require(!name.contains("/"), SiteKeys.NAME, "must not contain /");
    int count = entry.get(SiteKeys.COUNT, 1);
    InvalidField.requireBetween(SiteKeys.COUNT.name(), count, 1, MAX_SITES);
    for (int number = 1; number <= count; number++) {
      add(entry, keys.site(count == 1 ? name : name + "-" + number));
    }
    if (count > 1) {
      names.addGroup(name, count);
    }
    standalone.add(() -> List.of(keys.standalone()));
  }

  private void addDerived(Section entry, SiteKeys keys, List<TimedTrace> traces) {
    entry.require(!derived, SiteKeys.FROM_TRACE, "may be given only once");
    derived = true;
    List<Site> made = DerivedSites.of(entry, keys, traces);
    made.forEach(site -> add(entry, site));
    standalone.add(() -> made.stream().map(keys::standalone).toList());
  }

  private void add(Section entry, Site site) {
    if (sites.size() == MAX_SITES) {
      throw entry.error("makes over 100,000 sites in all");
    }
    names.addSite(site.name());
    sites.add(site);
  }
}
