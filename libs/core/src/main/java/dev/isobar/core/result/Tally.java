package dev.isobar.core.result;

import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Running totals of the jobs that have ended. It keeps nothing of any one job. */
public final class Tally {
  /** Jobs of further groups are counted under one name, so that memory has a bound. */
  private static final int MAX_GROUPS = 10_000;

  private static final String OTHER_GROUPS = "(other groups)";
  private static final long SLOWDOWN_BOUND = 10 * Time.SECOND;

  /**
   * The form that a ledger stores. One of an earlier release has no {@code cloudsUsed} or {@code
   * transfers}.
   */
  public record Saved(
      Map<String, Long> ended,
      Map<String, Double> sums,
      long lastArrival,
      long lastEnd,
      TimeHistogram.Saved setups,
      TimeHistogram.Saved batchWaits,
      TimeHistogram.Saved flows,
      List<Long> completedBySite,
      List<ShareTally.Saved> origins,
      Map<String, ShareTally.Saved> groups,
      List<HourlyBlocking.Hour> hours,
      Map<String, Long> rejections,
      WorkflowTally.@Nullable Saved workflows,
      @Nullable List<Integer> cloudsUsed,
      TransferTally.@Nullable Saved transfers) {}

  final Federation federation;
  final TimeHistogram setups = new TimeHistogram();
  final TimeHistogram batchWaits = new TimeHistogram();
  final long[] completedBySite;
  final List<ShareTally> origins = new ArrayList<>();
  final Map<String, ShareTally> groups = new LinkedHashMap<>();
  final Map<String, Long> rejections = new TreeMap<>();
  final WorkAccount work;
  final WorkflowTally workflows;
  final TransferTally transfers = new TransferTally();

  /** By place: the external clouds that ran a job which counts. */
  final BitSet cloudsUsed = new BitSet();

  long lastArrival;
  long lastEnd;
  private final TimeHistogram flows = new TimeHistogram();
  private final HourlyBlocking blocking;
  private final long[] ended = new long[JobState.values().length];
  private final FederationHistory history;
  private final Sums sums = new Sums();

  public Tally(Federation federation) {
    this(FederationHistory.of(federation));
  }

  public Tally(FederationHistory history) {
    int sites = history.sites().size();
    this.history = history;
    this.federation = history.present();
    this.work = new WorkAccount(federation, sums);
    this.workflows = new WorkflowTally(federation.rules().measure());
    this.completedBySite = new long[sites];
    this.blocking = new HourlyBlocking(sites);
    for (int site = 0; site < sites; site++) {
      origins.add(new ShareTally());
    }
  }

  /**
   * Counts a job if it arrived within the measured span, and what it was charged and used on a
   * cloud in that span.
   */
  public void add(Outcome outcome) {
    Job job = outcome.job();
    work.addUsefulWork(outcome);
    addCharge(outcome);
    Precedence precedence = outcome.progress().precedence();
    if (precedence != null) {
      workflows.add(outcome, precedence);
    }
    if (outcome.site() >= federation.size()) {
      addExternalEnergy(outcome);
    }
    if (!federation.rules().measure().contains(job.arrival())) {
      return;
    }
    ended[outcome.state().ordinal()]++;
    lastArrival = Math.max(lastArrival, job.arrival());
    lastEnd = Math.max(lastEnd, outcome.endedAt());
    sums.add(Sum.MIGRATIONS, outcome.progress().migrations());
    transfers.add(outcome.progress().transfers());
    origins.get(outcome.home()).add(outcome);
    if (job.group() != null) {
      group(job.group()).add(outcome);
    }
    if (job.kind() == JobKind.VOIP) {
      addCall(outcome);
    } else {
      addBatchJob(outcome);
    }
    if (outcome.state() == JobState.COMPLETED) {
      addCompleted(outcome);
    }
    if (outcome.state() == JobState.REJECTED) {
      rejections.merge(String.valueOf(outcome.reason()), 1L, Long::sum);
    }
    work.add(outcome);
    if (job.options().deadline() != Time.UNSET) {
      sums.add(Sum.DEADLINES, 1);
      sums.add(
          Sum.DEADLINES_MISSED,
          outcome.state() != JobState.COMPLETED || outcome.flow() > job.options().deadline());
    }
    if (outcome.site() >= federation.size()) {
      addExternal(outcome);
    }
  }

  /** Adds totals that were saved earlier. */
  public void add(Saved saved) {
    add(saved, site -> site, cloud -> cloud);
  }

  /**
   * The same for those of another federation, given each place's number here; -1 for a removed
   * cloud.
   */
  public void add(Saved saved, IntUnaryOperator siteHere, IntUnaryOperator cloudHere) {
    saved.ended().forEach((state, count) -> ended[JobState.valueOf(state).ordinal()] += count);
    boolean anyJob = saved.ended().values().stream().anyMatch(count -> count > 0);
    Map<String, Double> savedSums = new TreeMap<>(saved.sums());
    if (saved.ended().getOrDefault(JobState.DROPPED.name(), 0L) == 0) {
      savedSums.putIfAbsent(Sum.CALLS_CUT_OFF.name(), 0.0);
    }
    savedSums.putIfAbsent(Sum.CALLS_EXPIRED.name(), 0.0);
    savedSums.putIfAbsent(Sum.CALLS_UNRATED.name(), 0.0);
    if (saved.sums().getOrDefault(Sum.EXTERNAL_JOULES.name(), 0.0) == 0) {
      savedSums.putIfAbsent(Sum.EXTERNAL_CARBON.name(), 0.0);
    }
    sums.add(savedSums, anyJob ? Double.NaN : 0);
    if (saved.cloudsUsed() != null) {
      saved.cloudsUsed().stream()
          .mapToInt(cloudHere::applyAsInt)
          .filter(cloud -> cloud >= 0)
          .forEach(cloudsUsed::set);
    } else if (saved.sums().getOrDefault(Sum.EXTERNAL_JOBS.name(), 0.0) > 0) {
      cloudsUsed.set(federation.size(), federation.places());
    }
    lastArrival = Math.max(lastArrival, saved.lastArrival());
    lastEnd = Math.max(lastEnd, saved.lastEnd());
    setups.add(saved.setups());
    batchWaits.add(saved.batchWaits());
    flows.add(saved.flows());
    if (saved.workflows() != null) {
      workflows.add(saved.workflows());
    }
    transfers.addSaved(saved.transfers());
    for (int site = 0; site < saved.origins().size(); site++) {
      int here = siteHere.applyAsInt(site);
      completedBySite[here] += saved.completedBySite().get(site);
      origins.get(here).add(saved.origins().get(site));
    }
    saved.groups().forEach((name, share) -> group(name).add(share));
    saved.hours().forEach(hour -> blocking.add(hour.of(siteHere.applyAsInt(hour.origin()))));
    saved.rejections().forEach((reason, count) -> rejections.merge(reason, count, Long::sum));
  }

  public Saved save() {
    Map<String, Long> savedEnded = new TreeMap<>();
    Arrays.stream(JobState.values()).forEach(state -> savedEnded.put(state.name(), ended(state)));

    Map<String, ShareTally.Saved> savedGroups = new LinkedHashMap<>();
    groups.forEach((name, share) -> savedGroups.put(name, share.save()));
    return new Saved(
        savedEnded,
        sums.save(),
        lastArrival,
        lastEnd,
        setups.save(),
        batchWaits.save(),
        flows.save(),
        Arrays.stream(completedBySite).boxed().toList(),
        origins.stream().map(ShareTally::save).toList(),
        savedGroups,
        blocking.hours(),
        new TreeMap<>(rejections),
        workflows.save(),
        cloudsUsed.stream().boxed().toList(),
        transfers.save());
  }

  public FederationHistory history() {
    return history;
  }

  /** Counts what a job has used of a cloud that it leaves without ending there. */
  public void addCloudUse(Outcome run) {
    Span measure = federation.rules().measure();
    long within = measure.clamp(run.endedAt()) - measure.clamp(run.progress().startedAt());
    sums.add(Sum.EXTERNAL_COST, federation.cloud(run.site()).cost(run.job(), Math.max(0, within)));
    addExternalEnergy(run);
  }

  public long ended(JobState state) {
    return ended[state.ordinal()];
  }

  /** Of all jobs that started, calls and batch jobs together. */
  public TimeHistogram waits() {
    TimeHistogram waits = new TimeHistogram();
    waits.add(setups.save());
    waits.add(batchWaits.save());
    return waits;
  }

  /** Of the completed jobs. */
  public TimeHistogram flows() {
    return flows;
  }

  public HourlyBlocking blocking() {
    return blocking;
  }

  double sum(Sum sum) {
    return sums.get(sum);
  }

  static double ratio(double part, long whole) {
    return ratio(part, (double) whole);
  }

  static double ratio(double part, double whole) {
    return whole == 0 ? 0 : part / whole;
  }

  private void addCall(Outcome call) {
    boolean started = call.progress().started();
    sums.add(Sum.CALLS, 1);
    sums.add(Sum.CALLS_QUEUED, call.progress().foundNoRoom());
    blocking.add(
        new HourlyBlocking.Hour(call.home(), call.job().arrival() / Time.HOUR, 1, started ? 0 : 1));
    if (started) {
      setups.add(call.waitTime());
      sums.add(Sum.CALLS_STARTED, 1);
      sums.add(Sum.CALLS_CUT_OFF, call.cutOff());
      sums.add(Sum.CALLS_EXPIRED, call.expired());
      sums.add(Sum.CALLS_UNRATED, !call.rated());
    }
    if (call.rated()) {
      double rating = call.rating(federation);
      sums.add(Sum.RATING, rating);
      sums.add(Sum.MOS, Codec.mos(rating));
    }
  }

  private void addBatchJob(Outcome job) {
    sums.add(Sum.BATCH, 1);
    sums.add(Sum.BATCH_QUEUED, job.progress().foundNoRoom());
    sums.add(Sum.BATCH_COMPLETED, job.state() == JobState.COMPLETED);
    if (job.progress().started()) {
      batchWaits.add(job.waitTime());
    }
  }

  private void addCompleted(Outcome outcome) {
    flows.add(outcome.flow());
    long sinceReady = outcome.flow() - outcome.dependencyWait();
    sums.add(
        Sum.SLOWDOWN,
        Math.max(1, (double) sinceReady / Math.max(outcome.job().duration(), SLOWDOWN_BOUND)));
    // A call may be hung up before any site has started it.
    if (outcome.progress().started() && outcome.site() < federation.size()) {
      completedBySite[outcome.site()]++;
    }
  }

  private void addExternal(Outcome outcome) {
    sums.add(Sum.EXTERNAL_JOBS, 1);
    cloudsUsed.set(outcome.site());
  }

  /**
   * Charges cover the measured span as electricity does, or moving work would move it out of view.
   */
  private void addCharge(Outcome outcome) {
    Span measure = federation.rules().measure();
    long start = outcome.progress().startedAt();
    long ran = outcome.endedAt() - start;
    if (!outcome.progress().started() || ran <= 0) {
      return;
    }
    long within = measure.clamp(outcome.endedAt()) - measure.clamp(start);
    sums.add(Sum.COST, outcome.progress().cost() * ((double) within / ran));
    if (outcome.site() >= federation.size()) {
      sums.add(Sum.EXTERNAL_COST, federation.cloud(outcome.site()).cost(outcome.job(), within));
    }
  }

  private void addExternalEnergy(Outcome outcome) {
    Span measure = federation.rules().measure();
    long from = measure.clamp(outcome.progress().startedAt());
    long to = measure.clamp(outcome.endedAt());
    if (to > from) {
      Overflow.Cloud cloud = federation.cloud(outcome.site());
      cloudsUsed.set(outcome.site());
      sums.add(Sum.EXTERNAL_JOULES, cloud.joules(outcome.job(), to - from));
      sums.add(
          Sum.EXTERNAL_CARBON,
          cloud.tariff().carbonGrams(outcome.cloudWatts(federation), from, to));
    }
  }

  private ShareTally group(String name) {
    boolean known = groups.size() < MAX_GROUPS || groups.containsKey(name);
    return groups.computeIfAbsent(known ? name : OTHER_GROUPS, key -> new ShareTally());
  }
}
