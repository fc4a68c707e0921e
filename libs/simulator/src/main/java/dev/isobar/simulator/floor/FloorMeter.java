package dev.isobar.simulator.floor;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.core.result.Result;
import dev.isobar.simulator.RunObserver;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches one run, and then gives its {@link Floor}. Work is counted as the sites do it, and taken
 * back if it turns out to be part of no completed job. O(1) an event.
 */
public final class FloorMeter implements RunObserver {
  /** A job's time on one site. */
  private static final class Stay {
    final int site;
    final long from;
    final long footprint;
    final @Nullable Stay before;
    long to = Time.NEVER;

    Stay(int site, long from, long footprint, @Nullable Stay before) {
      this.site = site;
      this.from = from;
      this.footprint = footprint;
      this.before = before;
    }
  }

  /** A job that is open, or that a site still runs after the broker has ended it. */
  private static final class Followed {
    final Timing timing;
    @Nullable Stay last;
    int running;
    boolean ended;

    Followed(Timing timing) {
      this.timing = timing;
    }
  }

  private final Federation federation;
  private final Demand demand;
  private final Demand gpuDemand;
  private final List<SiteAccount> sites;
  private final Long2ObjectOpenHashMap<Followed> jobs = new Long2ObjectOpenHashMap<>();
  private long end = Time.UNSET;

  public FloorMeter(Federation federation) {
    this.federation = federation;
    demand = new Demand(federation);
    gpuDemand = new Demand(federation);
    sites =
        federation.sites().stream()
            .map(site -> new SiteAccount(site, federation.rules().measure(), demand))
            .toList();
  }

  /** The floor of the run that this has watched to its end, and that gave this result. */
  public Floor floor(Result result) {
    if (end == Time.UNSET) {
      throw new IllegalStateException("the run has not finished");
    }
    double joules =
        sites.stream().mapToDouble(SiteAccount::standingJoules).sum()
            + leastCost((supplies, from, to) -> MeritOrder.byEnergy(supplies));
    Double emitted = result.carbonGrams();
    if (emitted == null) {
      return new Floor(
          joules, null, above(result.totalEnergyJoules(), joules), null, assumptions());
    }
    double grams =
        sites.stream().mapToDouble(SiteAccount::standingCarbonGrams).sum()
            + leastCost(MeritOrder::byCarbon);
    return new Floor(
        joules,
        grams,
        above(result.totalEnergyJoules(), joules),
        above(emitted, grams),
        assumptions());
  }

  /**
   * Servers are awake for their cores and for their GPUs at once, so only the greater need counts.
   */
  private double leastCost(Demand.Ordering ordering) {
    double cores = demand.leastCost(end, ordering);
    if (!federation.hasGpus()) {
      return cores;
    }
    return Math.max(
        cores + gpuDemand.leastCost(Supply.gpus(federation), end, ordering),
        demand.leastCost(Supply.besideGpus(federation), end, ordering)
            + gpuDemand.leastCost(Supply.gpusWithServers(federation), end, ordering));
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus status = record.status();
    long serial = status.stamp().serial();
    Followed job = jobs.get(serial);
    if (job == null) {
      job = new Followed(Timing.of(status.job()));
      jobs.put(serial, job);
      demand.sawCall(job.timing == Timing.CALL ? status.job().cores() : 0);
    }
    if (status.state().isEnd() && !job.ended) {
      job.ended = true;
      settle(job, status);
      if (job.running == 0) {
        jobs.remove(serial);
      }
    }
  }

  @Override
  public void jobStarted(int site, long time, long serial, long footprint, int gpus) {
    Followed job = jobs.get(serial);
    if (job == null) {
      // A site that was cut off may start a job that has ended. None of that work will count.
      job = new Followed(Timing.DEFERRABLE);
      job.ended = true;
      jobs.put(serial, job);
    }
    job.last = new Stay(site, time, footprint, job.last);
    job.running++;
    sites.get(site).hold(job.timing, footprint);
  }

  @Override
  public void jobStopped(int site, long time, long serial) {
    Followed job = jobs.get(serial);
    for (Stay stay = job.last; stay != null; stay = stay.before) {
      if (stay.site == site && stay.to == Time.NEVER) {
        stay.to = time;
        job.running--;
        sites.get(site).hold(job.timing, -stay.footprint);
        if (job.ended) {
          takeBack(job, stay, 1);
        }
        break;
      }
    }
    if (job.ended && job.running == 0) {
      jobs.remove(serial);
    }
  }

  @Override
  public void siteChanged(int site, long time, double watts, int awakeServers, long used) {
    sites.get(site).changed(time, used);
  }

  @Override
  public void siteCrashed(int site, long time) {
    for (long serial : jobs.keySet().toLongArray()) {
      jobStopped(site, time, serial);
    }
    sites.get(site).stopped(time);
  }

  @Override
  public void finished(long time, List<@Nullable Node> nodes) {
    for (Followed job : jobs.values()) {
      for (Stay stay = job.last; stay != null; stay = stay.before) {
        if (!job.ended || stay.to == Time.NEVER) {
          stay.to = Math.min(stay.to, time);
          takeBack(job, stay, 1);
        }
      }
    }
    sites.forEach(site -> site.stopped(time));
    end = federation.rules().measure().clamp(time);
  }

  private void settle(Followed followed, JobStatus status) {
    Job job = status.outcome().job();
    boolean completed = status.state() == JobState.COMPLETED;
    boolean onSite = status.site() < federation.size();
    // A cloud's energy is counted only for the jobs that arrive within the measured span.
    if (completed && (onSite || federation.rules().measure().contains(job.arrival()))) {
      long from = status.progress().startedAt();
      if (followed.timing == Timing.DEFERRABLE) {
        demand.addDeferrable(job, job.coreSeconds(), status.changedAt());
      } else if (!onSite && status.changedAt() > from) {
        double rate = job.coreSeconds() / Time.toSeconds(status.changedAt() - from);
        demand.add(from, status.changedAt(), rate, followed.timing == Timing.CALL);
      }
    }
    if (completed && job.options().gpus() > 0) {
      addGpuWork(followed, job, status.changedAt());
    }
    Stay last = followed.last;
    if (completed && last != null && last.to == Time.NEVER && status.outcome().expired()) {
      // The broker ends such a call before its node hears of it. Only what follows is wasted.
      last.to = Math.max(last.from, status.changedAt());
      followed.last = new Stay(last.site, last.to, last.footprint, last);
    }
    keep(followed, completed && onSite ? job.coreSeconds() : 0, status.stamp().attempt() == 1);
  }

  /** Without a deadline, it is spread evenly over the job's stays, the newest first. */
  private void addGpuWork(Followed followed, Job job, long ended) {
    int gpus = job.options().gpus();
    double left = gpus * Time.toSeconds(job.duration());
    if (followed.timing == Timing.DEFERRABLE) {
      gpuDemand.addDeferrable(job, left, ended);
      return;
    }
    for (Stay stay = followed.last; stay != null; stay = stay.before) {
      if (stay.to != Time.NEVER && stay.to > stay.from) {
        double seconds = Time.toSeconds(stay.to - stay.from);
        double done = Math.min(left, gpus * federation.site(stay.site).effectiveSpeed() * seconds);
        gpuDemand.add(stay.from, stay.to, done / seconds, false);
        left -= done;
      }
    }
  }

  /** Keeps this much of a job's work, the newest first, and takes back the rest. */
  private void keep(Followed job, double work, boolean onlyAttempt) {
    double left = work;
    for (Stay stay = job.last; stay != null; stay = stay.before) {
      // How much a time-shared job got is not known, but an only attempt needed all of it.
      boolean shared = federation.site(stay.site).queue() == QueueDiscipline.TIME_SHARED;
      if (stay.to != Time.NEVER && !(shared && onlyAttempt && work > 0)) {
        double done = rate(stay) * Time.toSeconds(stay.to - stay.from);
        if (done > left) {
          takeBack(job, stay, 1 - left / done);
        }
        left = Math.max(0, left - done);
      }
    }
  }

  /** On a time-shared site this may take back more than was done, which only lowers the floor. */
  private void takeBack(Followed job, Stay stay, double share) {
    if (job.timing != Timing.DEFERRABLE) {
      demand.add(stay.from, stay.to, -share * rate(stay), job.timing == Timing.CALL);
    }
  }

  private double rate(Stay stay) {
    return sites.get(stay.site).rate((double) stay.footprint);
  }

  /** A run that is on its floor may come out below it by rounding. */
  private static @Nullable Double above(double used, double floor) {
    return floor > 0 ? Math.max(0, used / floor - 1) : null;
  }

  private List<String> assumptions() {
    List<String> assumptions = new ArrayList<>();
    assumptions.add(
        "Only the jobs that completed count, and only the time that was metered. A site draws"
            + " nothing while it is down.");
    assumptions.add(
        "Work is split freely over the best servers of any site, and the others sleep. Waking and"
            + " moving are instant and free.");
    assumptions.add(
        demand.anyDeferrable()
            ? "A batch job with a deadline may run at any time before it, and may pause. All other"
                + " work is done when this run did it."
            : "Work is done when this run did it, since no batch job has a deadline.");
    if (federation.hasGpus()) {
      assumptions.add("A job's GPUs need not be where its cores are.");
    }
    if (federation.places() > federation.size()) {
      assumptions.add("An external cloud may take any work, whatever its price.");
    }
    return List.copyOf(assumptions);
  }
}
