package dev.isobar.core.policy;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What a placement policy may read and do. What it shows of other sites comes from their reports,
 * which the network delays. Sites are named by index, from 0 to {@link #sites} - 1.
 */
public interface PolicyContext extends PowerContext {
  default int sites() {
    return federation().size();
  }

  /** Subscribes to the load reports of these peers. This site's own come with any subscription. */
  void subscribe(Peers peers);

  /**
   * Asks a site for a fresh report, which updates {@link #report} and comes to {@link
   * Policy#probed}.
   */
  void probe(int site);

  /**
   * Lets go of a site's answer to a probe, after which {@link #report} may show it as at time 0. A
   * policy that probes sites at random would otherwise come to keep a report of each.
   */
  default void forgetProbe(int site) {}

  /** The newest report received from a site; before any, the site as it is at time 0. */
  LoadReport report(int site);

  /**
   * A site's reported demand, plus what this balancer has placed there that no report has yet
   * acknowledged. In millionths of a core.
   */
  long demand(int site);

  /** The part of {@link #demand} that is this balancer's own placements. */
  default long unreportedDemand(int site) {
    return demand(site) - report(site).demand();
  }

  /** Like {@link #demand}, for estimated batch work in seconds of a speed-1 core. */
  double work(int site);

  /** Like {@link #demand}, for GPUs. */
  default long gpuDemand(int site) {
    return report(site).gpuDemand();
  }

  /** Demand per core, or per GPU if that is higher: above 1, jobs queue. */
  default double load(int site) {
    Site there = federation().site(site);
    double ofCores = (double) demand(site) / there.capacity();
    return there.gpusPerServer() == 0
        ? ofCores
        : Math.max(ofCores, (double) gpuDemand(site) / there.gpus());
  }

  /** Whether a site seems to have cores and GPUs for the job, once all its servers are awake. */
  default boolean hasRoom(JobView job, int site) {
    Site there = federation().site(site);
    int gpus = job.options().gpus();
    return demand(site) + there.footprint(job.kind(), job.cores()) <= there.capacity()
        && (gpus == 0 || gpuDemand(site) + gpus <= there.gpus());
  }

  /**
   * How long the job's {@link JobView#inputs} would take to reach a site if it were sent there now.
   * That is beyond the job's own delay, and counts the transfers that this balancer has caused but
   * not those of others. It is 0 if they are there already, or if their links have no limit.
   */
  default long transferTime(JobView job, int site) {
    return federation().network().transferTime(job.inputs(), site);
  }

  /** Like {@link #transferTime}, for what moving one of {@link #ownJobs} would carry. */
  default long moveTime(SiteJob own, int to) {
    return federation().network().transferTime(own.inputs(self()), to);
  }

  /** Whether a site takes new work: it is not drained, silent or out of reach. */
  boolean inService(int site);

  /** Whether a site is in service, could ever run the job, and has not just refused it. */
  boolean eligible(JobView job, int site);

  /**
   * If true, every site is {@link #eligible}, and a pass over them need not ask of each. It takes
   * constant time, so it may be false even though all are.
   */
  default boolean eligibleAnywhere(JobView job) {
    return false;
  }

  /** This site if it is eligible, else the nearest that is, or -1 if none is. */
  int nearestEligible(JobView job);

  /**
   * Sends a held job to a site, where it queues if it must. If that site is not eligible the job
   * goes to {@link #nearestEligible}, so no policy can break a limit.
   */
  void place(JobView job, int site);

  /** Like {@link #place}, but the site refuses the job unless it can start at once. */
  void offer(JobView job, int site);

  /** The jobs that this balancer holds, oldest first. */
  List<JobView> held();

  /**
   * Asks site {@code from} to move a job to site {@code to}. A batch job keeps its progress; a call
   * moves only while it queues. A job that has migrated is not moved in the instant in which it
   * starts. The outcome comes to {@link Policy#moved}.
   */
  void move(long serial, int from, int to);

  /**
   * Turns on {@link Policy#ended} and {@link Policy#lost}. Each placement from now on is followed
   * by exactly one of those two or {@link Policy#refused}.
   */
  void watchPlacedJobs();

  /** Turns on {@link #ownJobs} and {@link Policy#ownJobsChanged}. */
  void watchOwnJobs();

  /**
   * This site's queued and running jobs, in the order in which they came. A live, read-only view.
   */
  Collection<SiteJob> ownJobs();

  /** The running ones of {@link #ownJobs}, at a cost that does not grow with the queue. */
  default Collection<SiteJob> ownRunningJobs() {
    return ownJobs().stream().filter(SiteJob::running).toList();
  }

  /** What {@link #ownJobs} ask for in all, in millionths of a core, at no cost for each. */
  default long ownDemand() {
    return ownJobs().stream()
        .mapToLong(own -> site().footprint(own.job().kind(), own.job().cores()))
        .sum();
  }

  /**
   * Shows the movable ones of {@link #ownJobs} to a visitor, in the same order. When it returns
   * false, the jobs like that one may be left out: those of the same kind, cores and GPUs, with the
   * same eligible sites and about as much data to carry, and running or queued as it is. So a
   * search does not pay for each job that it cannot use.
   */
  void visitMovableJobs(Predicate<SiteJob> visitor);

  /** Whether this site takes work that other sites place on it or move to it. At first it does. */
  void acceptWork(boolean accepting);

  /**
   * Makes results of jobs that complete here take this long to reach their home. It adds to flow
   * time.
   */
  void delayResults(int home, long delay);

  /** Sends a message to the policy of another site. Messages to one site keep their order. */
  void send(int site, PolicyMessage message);

  /**
   * Does slow work, such as a call to another program, then calls one of the two consumers. A
   * simulation waits for it. Live it runs on another thread and has a time limit, so it must not
   * touch this context or the policy's state.
   */
  <T> void ask(Callable<T> slowWork, Consumer<T> answered, Consumer<Exception> failed);

  /** Whether anyone reads notes. Check it before building the text of one. */
  boolean explaining();

  /** Gives the reason for the next placement or move, for {@code --explain}. */
  void note(String reason);

  /** Adds to one of the policy's own counters, which the result sums over all sites. */
  void count(String counter, double amount);
}
