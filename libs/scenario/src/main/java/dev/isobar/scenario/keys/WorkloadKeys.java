package dev.isobar.scenario.keys;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.workflow.DependencyOrder;
import dev.isobar.scenario.Workload;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.trace.TimedTrace;
import dev.isobar.scenario.workload.JobList;
import dev.isobar.scenario.workload.MergedWorkload;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.workload.Source;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The entries of {@code workload}. */
final class WorkloadKeys {
  private static final int MAX_ENTRIES = 10_000;

  private static final Keys LISTED_KEYS = Keys.including(JobKeys.KEYS);
  private static final Key<String> ID =
      LISTED_KEYS.add("id", Scalars.TEXT, "Default: its position in the list, from 1.");
  private static final Key<Double> ARRIVAL =
      LISTED_KEYS.add("arrival", Scalars.SECONDS, "When it arrives. Default 0.");

  static final Keys KEYS = Keys.including(TraceKeys.KEYS);
  private static final Key<String> NAME =
      KEYS.add(
          "name",
          Scalars.TEXT,
          "Starts the ids of its jobs, when there are several entries. Default w0, w1, ...");
  private static final Key<Section> GENERATE =
      KEYS.add("generate", GeneratorKeys.KEYS, "Jobs made from the seed.");
  private static final Key<List<Section>> JOBS =
      KEYS.add("jobs", new ListOf<>(LISTED_KEYS), "Jobs written out one by one.");

  private final Map<String, Section> entries = new LinkedHashMap<>();
  private final Map<String, TimedTrace> traces = new LinkedHashMap<>();

  private final ScenarioContext context;

  /** Reads what does not depend on the sites, since they may depend on the traces. */
  WorkloadKeys(List<Section> written, ScenarioContext context) {
    this.context = context;

    for (Section entry : written) {
      String name = entry.get(NAME, "w" + entries.size());
      entry.require(
          name.matches("[\\w-]{1,40}"), NAME, "must be up to 40 letters, digits, - and _");
      entry.require(entries.put(name, entry) == null, NAME, "is taken by another entry");
      entry.atMostOne(TraceKeys.TRACE, GENERATE, JOBS);
      if (entries.size() > MAX_ENTRIES) {
        throw entry.error("is beyond the 10,000 entries that a workload may have");
      }
      if (entry.has(TraceKeys.TRACE)) {
        JobKeys.refuseWorkflow(entry, "belongs in a column of the trace");
        traces.put(name, TraceKeys.read(entry, context));
      }
    }
  }

  List<TimedTrace> traces() {
    return List.copyOf(traces.values());
  }

  /** The entries that need no file. */
  List<Node> withoutTraces() {
    List<Node> kept = new ArrayList<>();
    entries.forEach(
        (name, entry) -> {
          if (!traces.containsKey(name) && !entry.section(GENERATE).has(GeneratorKeys.TRACE)) {
            kept.add(entry.node());
          }
        });
    return kept;
  }

  Workload workload(
      SiteNames names,
      List<Site> sites,
      boolean sitesDerived,
      Network network,
      Consumer<WorkloadNotes.Builder> otherNotes) {
    Map<String, Source> sources = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) -> {
          TimedTrace trace = traces.get(name);
          sources.put(
              name,
              trace == null
                  ? source(entry, names)
                  : TraceKeys.source(entry, trace, names, sites, sitesDerived));
        });
    boolean onlySitesHaveBandwidth =
        !network.limited()
            && sites.stream().anyMatch(site -> site.limits().bandwidth() != SiteLimits.UNLIMITED);
    return new MergedWorkload(sources, otherNotes, onlySitesHaveBandwidth);
  }

  private Source source(Section entry, SiteNames sites) {
    if (entry.has(GENERATE)) {
      entry.only("belongs under generate, or beside a trace", NAME, GENERATE);
      return GeneratorKeys.read(entry.get(GENERATE), sites, context);
    }
    if (entry.has(JOBS)) {
      entry.only("belongs in each job, or beside a trace", NAME, JOBS);
      JobList list = list(entry.get(JOBS), sites);
      // A trial finds a cycle now, while the entry's line is known.
      entry.check(
          () -> list.open(new Source.Pass(0, 0, "", null, new WorkloadNotes.Builder())).close());
      return list;
    }
    throw entry.error("needs one of trace, generate and jobs");
  }

  private static JobList list(List<Section> jobs, SiteNames sites) {
    Set<String> ids = new HashSet<>();
    List<JobList.Item> items = new ArrayList<>();
    for (Section job : jobs) {
      String id = job.get(ID, Integer.toString(items.size() + 1));
      job.check(() -> Job.builder().duration(0).build(id));
      job.require(ids.add(id), ID, "'" + id + "' is taken by another job");
      JobKeys.requireLength(job);
      items.add(
          new JobList.Item(
              id,
              job.get(ARRIVAL, 0.0),
              JobKeys.origins(job, sites),
              JobKeys.template(job, JobKind.BATCH)));
    }
    for (int index = 0; index < items.size(); index++) {
      JobList.Item item = items.get(index);
      for (String parent : item.template().options().after().keySet()) {
        if (!ids.contains(parent)) {
          throw jobs.get(index)
              .error(JobKeys.AFTER, DependencyOrder.unknown(item.id(), parent).problem());
        }
      }
    }
    return new JobList(items);
  }
}
