package dev.isobar.scenario.trace;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.workload.Notebook;
import dev.isobar.scenario.workload.SiteNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a trace asks for.
 *
 * @param seconds from its first arrival to its last
 * @param origins the same for each origin that it names, under the name of a site for that origin
 */
public record Demand(Work total, double seconds, Map<String, Work> origins, WorkloadNotes notes) {
  /** Some jobs, added up. */
  public static final class Work {
    private long jobs;
    private double coreSeconds;
    private double jobSeconds;
    private long mostCores;

    private void add(Entry entry) {
      jobs++;
      coreSeconds += entry.coreSeconds();
      jobSeconds += Time.toSeconds(entry.job().duration());
      mostCores = Math.max(mostCores, entry.job().cores());
    }

    private void add(Work other) {
      jobs += other.jobs;
      coreSeconds += other.coreSeconds;
      jobSeconds += other.jobSeconds;
      mostCores = Math.max(mostCores, other.mostCores);
    }

    public long jobs() {
      return jobs;
    }

    public double coreSeconds() {
      return coreSeconds;
    }

    public double jobSeconds() {
      return jobSeconds;
    }

    public double maxCores() {
      return Cores.toCores(mostCores);
    }
  }

  static Demand of(OrderedEntries entries, TimedTrace timed, Notebook notebook) {
    Work total = new Work();
    Map<String, Work> byOrigin = new HashMap<>();
    long first = 0;
    long last = 0;
    for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
      first = total.jobs == 0 ? entry.time() : first;
      last = entry.time();
      total.add(entry);
      entries.uniqueId(entry);
      if (entry.origin() != null) {
        byOrigin.computeIfAbsent(entry.origin(), origin -> new Work()).add(entry);
      }
    }
    double seconds = Time.toSeconds(last - first) / timed.timing().speedUp();
    return new Demand(total, seconds, bySite(byOrigin, timed.trace()), notebook.notes());
  }

  /** Origins that name one site, as EU and eu do, are added up. Numbers sort as numbers. */
  private static Map<String, Work> bySite(Map<String, Work> byOrigin, Trace trace) {
    List<String> origins = new ArrayList<>(byOrigin.keySet());
    origins.sort(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    SiteNames.Spellings spellings = new SiteNames.Spellings();
    Map<String, Work> bySite = new LinkedHashMap<>();
    for (String origin : origins) {
      bySite
          .computeIfAbsent(spellings.first(trace.siteName(origin)), site -> new Work())
          .add(requireNonNull(byOrigin.get(origin)));
    }
    return bySite;
  }
}
