package dev.isobar.scenario.trace;

import dev.isobar.core.load.Load;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.LinkedJobs;
import dev.isobar.scenario.workload.Origins;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.workload.Source;
import dev.isobar.scenario.yaml.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * A trace as a source of jobs: on the scenario's clock, at its load, with homes among its sites.
 */
public final class TraceSource implements Source {
  /**
   * How a trace's jobs find their homes.
   *
   * @param byPartition whether a log's partitions are origins, as a CSV's origin column always is
   * @param renamed sites for origins whose names are not those of sites
   * @param otherwise for jobs that the trace gives none
   */
  public record Homes(
      SiteNames sites,
      boolean byPartition,
      Map<String, List<Integer>> renamed,
      Origins otherwise) {}

  /** A share of the resource that binds on these sites. */
  public record TargetLoad(List<Site> sites, double share) {}

  private final TimedTrace timed;
  private final Homes homes;
  private final @Nullable TargetLoad load;
  private final boolean keepsGpus;
  private double speedUp;

  /**
   * With a {@code load}, arrivals are sped up to offer it. Without {@code keepsGpus}, jobs run
   * without the GPUs that the trace gives them.
   */
  public TraceSource(TimedTrace timed, Homes homes, @Nullable TargetLoad load, boolean keepsGpus) {
    this.keepsGpus = keepsGpus;
    this.timed = timed;
    this.homes = homes;
    this.load = load;
    this.speedUp = load != null ? 0 : timed.timing().speedUp();
  }

  @Override
  public JobStream open(Pass pass) {
    double factor = speedUp();
    OrderedEntries entries = timed.open(pass);
    if (factor != 1) {
      entries
          .rows()
          .assume(
              String.format(Locale.ROOT, "its jobs arrive %.4g times as fast as they did", factor));
    }
    if (timed.timing().scale() != 1) {
      entries.rows().assume("each job is repeated " + timed.timing().scale() + " times on average");
    }
    Jobs jobs = new Jobs(entries, pass, factor);
    return entries.reach() == Time.UNSET ? jobs : linked(jobs, entries, factor);
  }

  private JobStream linked(Jobs jobs, OrderedEntries entries, double factor) {
    Place file = entries.rows().table.place(0);
    if (timed.timing().scale() != 1) {
      jobs.close();
      throw file.error("it has workflows, which scale would break up; use speedUp or load");
    }
    // Each of two arrivals may be rounded away from the other.
    long reach = entries.reach() == 0 ? 0 : Time.plus(Math.round(entries.reach() / factor), 2);
    return new LinkedJobs(jobs, reach, entries::misLinked, file::error);
  }

  @Override
  public boolean variesWithSeed() {
    return timed.trace().varies() || timed.timing().scale() != 1 || homes.otherwise().atRandom();
  }

  @Override
  public Optional<String> dateAt(long time) {
    return timed.dateAfterZero(Math.round((time - timed.timing().shift()) * speedUp()));
  }

  private synchronized double speedUp() {
    if (speedUp == 0 && load != null) {
      Demand demand = Demand.of(timed);
      double own = Load.offered(load.sites(), demand.total().offered(), demand.seconds()).share();
      if (own == 0) {
        throw new BadInput(
            timed.trace().path()
                + " cannot be given a load: it needs work that arrives over some time");
      }
      speedUp = load.share() / own;
    }
    return speedUp;
  }

  private final class Jobs implements JobStream {
    private final OrderedEntries entries;
    private final Pass pass;
    private final double factor;
    private final UniformRandomProvider random;
    private final boolean usesOrigins;
    private final Map<String, Origins> found = new HashMap<>();
    private final Map<String, Integer> workflowHomes = new HashMap<>();
    private final Origins everySite = new Origins(homes.sites().all(), false);
    private long made;
    private long first;
    private long last;

    Jobs(OrderedEntries entries, Pass pass, double factor) {
      this.entries = entries;
      this.pass = pass;
      this.factor = factor;
      random = pass.random("origins");
      usesOrigins =
          homes.byPartition() || timed.trace().format().origins() == TraceFormat.OriginKind.SITE;
    }

    @Override
    public @Nullable Job next() {
      Entry entry = entries.next();
      if (entry == null) {
        finish();
        return null;
      }
      long time = entries.sinceZero(entry);
      last = Time.plus(factor == 1 ? time : Math.round(time / factor), timed.timing().shift());
      if (last > Time.LIMIT) {
        throw new BadInput(timed.trace().path() + " has an arrival over 100 years after its start");
      }
      first = made == 0 ? last : first;
      int origin = home(entry);
      made++;
      String id = entries.uniqueId(entry);
      if (entries.reach() != Time.UNSET && id != null && !id.equals(entry.id())) {
        throw entries
            .rows()
            .table
            .place(entry.line())
            .error(
                "the id '"
                    + entry.id()
                    + "' is taken by another job, and in a trace with workflows each needs its own");
      }
      if (entry.recordedWait() != Time.UNSET) {
        pass.notes().addRecordedWait(entry.recordedWait());
      }
      Job job = entry.job();
      return new Job(
          pass.id(id == null ? Long.toString(made) : id),
          job.kind(),
          last,
          job.duration(),
          job.cores(),
          origin,
          job.estimate(),
          job.patience(),
          job.group(),
          pass.options(usable(job.options())));
    }

    private JobOptions usable(JobOptions options) {
      if (keepsGpus || options.gpus() == 0) {
        return options;
      }
      entries
          .rows()
          .assume("the GPUs of its jobs are not used, since no site states gpusPerServer");
      return options.toBuilder().gpus(0).build();
    }

    /** Unless the trace gives them homes, the jobs that state one workflow share one. */
    private int home(Entry entry) {
      Workflow workflow = entry.job().options().workflow();
      if (workflow == null || (entry.origin() != null && usesOrigins)) {
        return origins(entry).pick(made, random);
      }
      Origins origins = homes.otherwise().sites().isEmpty() ? everySite : homes.otherwise();
      int turn = workflowHomes.size();
      return workflowHomes.computeIfAbsent(workflow.name(), name -> origins.pick(turn, random));
    }

    private Origins origins(Entry entry) {
      String origin = entry.origin();
      if (origin == null || !usesOrigins) {
        return homes.otherwise();
      }
      Origins known = found.get(origin);
      if (known == null) {
        known = new Origins(sitesOf(origin, entry.line()), false);
        found.put(origin, known);
      }
      return known;
    }

    private List<Integer> sitesOf(String origin, long line) {
      SiteNames sites = homes.sites();
      String name = timed.trace().siteName(origin);
      List<Integer> renamed = homes.renamed().getOrDefault(origin, homes.renamed().get(name));
      if (renamed != null) {
        return renamed;
      }
      boolean named = sites.contains(origin) || sites.contains(name);
      if (!named
          && homes.renamed().isEmpty()
          && timed.trace().format().origins() == TraceFormat.OriginKind.PARTITION_NUMBER
          && origin.matches("[1-9]\\d{0,5}")
          && Integer.parseInt(origin) <= sites.size()) {
        entries
            .rows()
            .assume(
                "a partition that no site is named after goes to the site of its number, from 1");
        return List.of(Integer.parseInt(origin) - 1);
      }
      try {
        return sites.find("origin", sites.contains(origin) ? origin : name);
      } catch (InvalidField e) {
        throw entries
            .rows()
            .table
            .place(line)
            .error(e.getMessage() + " To map it, set origins: {" + origin + ": SITE}");
      }
    }

    private void finish() {
      if (made == 0) {
        entries.rows().warn("it gave no jobs");
      } else if (timed.trace().timed()) {
        pass.notes().addSpan(String.valueOf(timed.trace().path().getFileName()), first, last);
      }
      if (homes.byPartition() && made > 0 && found.isEmpty()) {
        entries.rows().warn("it names no partitions, so its jobs were dealt to the sites in turn");
      }
    }

    @Override
    public double progress() {
      return entries.progress();
    }

    @Override
    public void close() {
      entries.close();
    }
  }
}
