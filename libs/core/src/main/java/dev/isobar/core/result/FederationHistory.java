package dev.isobar.core.result;

import dev.isobar.core.load.Load;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A federation, and the earlier ones whose totals it carries on. A site is known by its name. */
public final class FederationHistory {
  /**
   * An earlier federation, which ran from the end of the period before.
   *
   * @param unknown why a total was null at its end, by the total's name
   * @param workCorrection what the work metered until its end lost when sites' speeds changed
   */
  public record Period(
      Federation federation, long until, Map<String, String> unknown, double workCorrection) {}

  /** Some sites, from one moment to another. */
  private record Stretch(List<Site> sites, long from, long to) {}

  private final Federation present;
  private final List<Period> earlier;
  private final List<Site> sites;
  private final List<Stretch> stretches = new ArrayList<>();
  private final Map<String, List<Stretch>> earlierBySite = new HashMap<>();
  private final long changedAt;

  /** The earlier periods come oldest first. */
  public FederationHistory(Federation present, List<Period> earlier) {
    this.present = present;
    this.earlier = List.copyOf(earlier);
    Map<String, Site> removed = new LinkedHashMap<>();
    long from = 0;
    for (Period period : earlier) {
      stretches.add(new Stretch(period.federation().sites(), from, period.until()));
      for (Site site : period.federation().sites()) {
        removed.put(site.name(), site);
        earlierBySite
            .computeIfAbsent(site.name(), name -> new ArrayList<>())
            .add(new Stretch(List.of(site), from, period.until()));
      }
      from = period.until();
    }
    this.changedAt = from;
    stretches.add(new Stretch(present.sites(), from, Time.NEVER));
    present.sites().forEach(site -> removed.remove(site.name()));
    this.sites = Stream.concat(present.sites().stream(), removed.values().stream()).toList();
  }

  /** Of a federation that has never changed. */
  public static FederationHistory of(Federation federation) {
    return new FederationHistory(federation, List.of());
  }

  public Federation present() {
    return present;
  }

  public List<Period> earlier() {
    return earlier;
  }

  /** The present sites, and then the removed ones as they last were. */
  public List<Site> sites() {
    return sites;
  }

  /** What one of {@link #sites} had, and for how long of the measured span up to a time. */
  List<Load.Supply> supplyOf(int site, long until) {
    return supply(stretchesOf(site), present.rules().measure().clamp(until));
  }

  /** The same for all sites together. */
  List<Load.Supply> supply(long until) {
    return supply(stretches, until);
  }

  boolean alwaysStated(int site, Rate rate) {
    return stretchesOf(site).stream().allMatch(its -> its.sites().get(0).tariff().states(rate));
  }

  /** A total that was once unknown stays so, since its earlier part is missing. */
  Optional<String> unknown(String total) {
    return earlier.stream()
        .flatMap(period -> Stream.ofNullable(period.unknown().get(total)))
        .findFirst()
        .map(reason -> "before the scenario was changed: " + reason);
  }

  double workCorrection() {
    return earlier.stream().mapToDouble(Period::workCorrection).sum();
  }

  private List<Stretch> stretchesOf(int index) {
    Site site = sites.get(index);
    List<Stretch> its = new ArrayList<>(earlierBySite.getOrDefault(site.name(), List.of()));
    if (index < present.size()) {
      its.add(new Stretch(List.of(site), changedAt, Time.NEVER));
    }
    return its;
  }

  private List<Load.Supply> supply(List<Stretch> some, long until) {
    List<Load.Supply> supply = new ArrayList<>();
    for (Stretch stretch : some) {
      long from = Math.max(stretch.from(), present.rules().measure().from());
      long to = Math.min(stretch.to(), until);
      supply.add(new Load.Supply(stretch.sites(), Time.toSeconds(Math.max(0, to - from))));
    }
    return supply;
  }
}
