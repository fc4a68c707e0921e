package dev.isobar.scenario.trace;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.load.Occupancy;
import dev.isobar.core.load.OfferedWork;
import dev.isobar.core.model.After;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.workload.PresumedOrder;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.workload.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    private double callSeconds;
    private double callCoreSeconds;
    private long maxCores;
    private double gpuSeconds;
    private int maxGpus;
    private long dependencies;
    private double handedOver;
    private double data;

    private void add(Entry entry) {
      jobs++;
      coreSeconds += entry.coreSeconds();
      jobSeconds += Time.toSeconds(entry.job().duration());
      if (entry.job().kind() == JobKind.VOIP) {
        callSeconds += Time.toSeconds(entry.job().duration());
        callCoreSeconds += entry.coreSeconds();
      }
      maxCores = Math.max(maxCores, entry.job().cores());
      int gpus = entry.job().options().gpus();
      gpuSeconds += gpus * Time.toSeconds(entry.job().duration());
      maxGpus = Math.max(maxGpus, gpus);
      After after = entry.job().options().parents();
      dependencies += after.size();
      for (int index = 0; index < after.size(); index++) {
        handedOver += after.megabytes(index);
      }
      data += entry.job().options().data();
    }

    private void add(Work other) {
      jobs += other.jobs;
      coreSeconds += other.coreSeconds;
      jobSeconds += other.jobSeconds;
      callSeconds += other.callSeconds;
      callCoreSeconds += other.callCoreSeconds;
      maxCores = Math.max(maxCores, other.maxCores);
      gpuSeconds += other.gpuSeconds;
      maxGpus = Math.max(maxGpus, other.maxGpus);
      dependencies += other.dependencies;
      handedOver += other.handedOver;
      data += other.data;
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

    /** What it asks of the resources that grow with a site's servers. */
    public OfferedWork offered() {
      return new OfferedWork(
          coreSeconds,
          new Occupancy(callSeconds, callCoreSeconds, 0, 0, 0),
          new Occupancy(0, 0, 0, 0, gpuSeconds));
    }

    public double gpuSeconds() {
      return gpuSeconds;
    }

    public long dependencies() {
      return dependencies;
    }

    /** The megabytes that jobs hand over to those that wait for them. */
    public double handedOver() {
      return handedOver;
    }

    /** The megabytes that jobs read from their homes. */
    public double data() {
      return data;
    }

    public int maxGpus() {
      return maxGpus;
    }

    public double maxCores() {
      return Cores.toCores(maxCores);
    }
  }

  /** Reads the trace through: once if it is sorted, and else again in order. */
  public static Demand of(TimedTrace timed) {
    PresumedOrder presumed = new PresumedOrder();
    Demand demand = read(timed, presumed);
    return presumed.holds() ? demand : read(timed, null);
  }

  private static Demand read(TimedTrace timed, @Nullable PresumedOrder presumed) {
    WorkloadNotes.Builder notes = new WorkloadNotes.Builder();
    try (OrderedEntries entries = timed.open(new Source.Pass(0, 0, "", presumed, notes))) {
      return sum(entries, timed, notes);
    }
  }

  private static Demand sum(OrderedEntries entries, TimedTrace timed, WorkloadNotes.Builder notes) {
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
    return new Demand(total, seconds, bySite(byOrigin, timed.trace()), notes.build());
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
