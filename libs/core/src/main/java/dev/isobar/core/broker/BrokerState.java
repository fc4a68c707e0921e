package dev.isobar.core.broker;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.result.FederationHistory;
import dev.isobar.core.result.Outcome;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.result.Tally;
import dev.isobar.core.runtime.SerialTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The broker's state that survives a restart. A simulation hands one instance to each incarnation;
 * a live broker rebuilds it from its ledger with the {@code restore} methods.
 */
public final class BrokerState {
  /**
   * The small values, which a ledger stores with each commit that changed them.
   *
   * @param dealt how many jobs with no origin have been given a home
   * @param unfinished measured jobs that are open or in the backlog
   * @param epoch how often the policies have been changed
   * @param signOffs null in a ledger of an earlier release
   * @param spent on external clouds, with the full price of the jobs that run there now
   * @param unfinishedWork the core-seconds of the unfinished jobs, or null if it is not known
   */
  public record Header(
      long nextSerial,
      long dealt,
      long unfinished,
      PolicyPair policies,
      int epoch,
      List<Integer> drained,
      @Nullable List<SignOffs.Entry> signOffs,
      double spent,
      @Nullable Double unfinishedWork) {}

  final Federation federation;
  final SerialTable<JobRecord> open = new SerialTable<>();
  final BitSet drained = new BitSet();
  final SignOffs signOffs = new SignOffs();
  final Dependencies dependencies;
  long nextSerial = 1;
  long dealt;
  long unfinished;
  PolicyPair policies;
  int epoch;
  double spent;

  /** NaN while jobs are unfinished that a ledger of an earlier release took in. */
  private double unfinishedWork;

  private final Tally tally;
  private final Meters meters;

  public BrokerState(Federation federation, PolicyPair policies) {
    this(FederationHistory.of(federation), policies);
  }

  /** Its totals and meters have room for the removed sites too. */
  public BrokerState(FederationHistory history, PolicyPair policies) {
    this.federation = history.present();
    this.policies = policies;
    this.dependencies = new Dependencies(federation);
    this.tally = new Tally(history);
    this.meters = new Meters(history.sites().size());
  }

  public Header header() {
    return new Header(
        nextSerial,
        dealt,
        unfinished,
        policies,
        epoch,
        drained.stream().boxed().toList(),
        signOffs.entries(),
        spent,
        unfinishedWork());
  }

  public void restore(Header header) {
    nextSerial = header.nextSerial();
    dealt = header.dealt();
    unfinished = header.unfinished();
    policies = header.policies();
    epoch = header.epoch();
    spent = header.spent();
    unfinishedWork = requireNonNullElse(header.unfinishedWork(), unfinished == 0 ? 0 : Double.NaN);
    header.drained().forEach(drained::set);
    if (header.signOffs() != null) {
      header.signOffs().forEach(signOffs::add);
    }
  }

  /** Reopens a job that had neither ended nor been left in the backlog. */
  public void restore(JobStatus job) {
    open.add(new JobRecord(job));
  }

  /**
   * To be called once, after the last open job has been restored.
   *
   * @param retained finds jobs by their ids, ended or not
   */
  public void restoreDependencies(Function<List<String>, List<JobStatus>> retained) {
    List<JobRecord> jobs = openRecords(job -> job.progress().precedence() != null);
    List<String> named =
        jobs.stream()
            .filter(JobRecord::awaitsOthers)
            .flatMap(job -> job.job().options().after().keySet().stream())
            .distinct()
            .toList();
    dependencies.restore(jobs, retained.apply(named));
  }

  /** How many unfinished jobs are part of a workflow. All of them are in memory. */
  public int workflowJobs() {
    return dependencies.members();
  }

  public Tally tally() {
    return tally;
  }

  public Meters meters() {
    return meters;
  }

  /** How many jobs are open. Those in the backlog are not. */
  public int openCount() {
    return open.size();
  }

  public @Nullable JobStatus openJob(long serial) {
    JobRecord job = open.get(serial);
    return job == null ? null : job.status();
  }

  /** Counts a job as unfinished: one that is submitted, or that will never reach the broker. */
  public void countUnfinished(Job job) {
    changeUnfinished(job, 1);
  }

  /** Whether a site or a cloud has any job, queued or running, other than the stalled ones. */
  public boolean anyAtWork(LongPredicate stalled) {
    return open.anyMatch(job -> job.state() != JobState.ACCEPTED && !stalled.test(job.serial()));
  }

  public boolean anyHeldBy(Holder holder) {
    return open.anyMatch(job -> job.holder() == holder);
  }

  /** Oldest first. */
  public List<JobStatus> openJobs() {
    return openRecords(job -> true).stream().map(JobRecord::status).toList();
  }

  /** The result so far. Energy is as of each site's newest reading. */
  public Result result(Results.Heading heading) {
    return Results.of(
        heading,
        tally,
        new Results.Unfinished(unfinished, unfinishedWork(), unfinished == 0 && openCount() == 0),
        metered(),
        meters.account(Address.BROKER).total().messages());
  }

  /** Of the present sites, and then the removed ones. */
  List<Results.Metered> metered() {
    List<Results.Metered> sites = new ArrayList<>();
    for (int site = 0; site < tally.history().sites().size(); site++) {
      sites.add(meters.site(site));
    }
    return sites;
  }

  /** Takes over the counters that name no site, and the unfinished jobs as they were recounted. */
  void continueFrom(BrokerState earlier, BrokerState recount) {
    restore(earlier.header());
    drained.clear();
    signOffs.clear();
    unfinished = recount.unfinished;
    unfinishedWork = recount.unfinishedWork;
  }

  List<JobRecord> openRecords(Predicate<JobRecord> wanted) {
    List<JobRecord> found = open.entries();
    found.removeIf(wanted.negate());
    found.sort(Comparator.comparingLong(JobRecord::serial));
    return found;
  }

  /** Takes the job as it was submitted, since its outcome may have another duration. */
  void countEnd(Job submitted, Outcome outcome) {
    changeUnfinished(submitted, -1);
    tally.add(outcome);
  }

  private void changeUnfinished(Job job, int sign) {
    if (federation.rules().measure().contains(job.arrival())) {
      unfinished += sign;
      double work = job.openEnded() ? 0 : job.coreSeconds();
      // Clears rounding errors whenever the true sum is known to be 0.
      unfinishedWork = unfinished == 0 ? 0 : unfinishedWork + sign * work;
    }
  }

  private @Nullable Double unfinishedWork() {
    return Double.isNaN(unfinishedWork) ? null : Math.max(0, unfinishedWork);
  }
}
