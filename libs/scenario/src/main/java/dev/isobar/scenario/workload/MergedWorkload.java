package dev.isobar.scenario.workload;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Workload;
import dev.isobar.scenario.WorkloadNotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Several sources as one workload. Of jobs that arrive together, the earlier source's go first. */
public final class MergedWorkload implements Workload {
  /** In a real log, up to this share of the jobs run for exactly the time that they asked for. */
  private static final double EXACT_ESTIMATE_SHARE = 0.05;

  private final List<String> names;
  private final List<Source> sources;
  private final Consumer<WorkloadNotes.Builder> otherNotes;
  private final boolean warnsOfData;
  private volatile WorkloadNotes notes = WorkloadNotes.NONE;
  private final PresumedOrder presumed = new PresumedOrder();

  /**
   * @param sources by name, in order. If there are several, a job's id starts with that name
   * @param otherNotes adds what is known of the scenario's other files
   * @param warnsOfData whether a bandwidth is stated only where it does not slow transfers
   */
  public MergedWorkload(
      Map<String, Source> sources,
      Consumer<WorkloadNotes.Builder> otherNotes,
      boolean warnsOfData) {
    this.warnsOfData = warnsOfData;
    this.otherNotes = otherNotes;
    this.names = List.copyOf(sources.keySet());
    this.sources = List.copyOf(sources.values());
  }

  @Override
  public JobStream open(long seed) {
    return new Merge(null).start(seed);
  }

  @Override
  public <T> T play(Function<Workload, T> run) {
    if (presumed.holds()) {
      T result = run.apply(new PresumedSorted());
      if (presumed.holds()) {
        return result;
      }
    }
    return run.apply(this);
  }

  @Override
  public WorkloadNotes notes() {
    return notes;
  }

  @Override
  public boolean variesWithSeed() {
    return sources.stream().anyMatch(Source::variesWithSeed);
  }

  @Override
  public Optional<String> dateAt(long time) {
    List<String> dates =
        sources.stream().flatMap(source -> source.dateAt(time).stream()).distinct().toList();
    return dates.size() == 1 ? Optional.of(dates.get(0)) : Optional.empty();
  }

  private final class PresumedSorted implements Workload {
    @Override
    public JobStream open(long seed) {
      return new Merge(presumed).start(seed);
    }

    @Override
    public WorkloadNotes notes() {
      return notes;
    }

    @Override
    public boolean variesWithSeed() {
      return MergedWorkload.this.variesWithSeed();
    }
  }

  private record Head(Job job, int source) implements Comparable<Head> {
    @Override
    public int compareTo(Head other) {
      int byTime = Long.compare(job.arrival(), other.job.arrival());
      return byTime != 0 ? byTime : Integer.compare(source, other.source);
    }
  }

  private final class Merge implements JobStream {
    private final @Nullable PresumedOrder order;
    private final WorkloadNotes.Builder collected = new WorkloadNotes.Builder();
    private final List<JobStream> streams = new ArrayList<>();
    private final PriorityQueue<Head> heads = new PriorityQueue<>();
    private @Nullable JobStream remaining;
    private long batchJobs;
    private long trueEstimates;
    private boolean sawData;

    Merge(@Nullable PresumedOrder order) {
      this.order = order;
    }

    JobStream start(long seed) {
      try {
        for (int index = 0; index < sources.size(); index++) {
          String prefix = sources.size() == 1 ? "" : names.get(index) + ".";
          streams.add(
              sources.get(index).open(new Source.Pass(seed, index, prefix, order, collected)));
          advance(index);
        }
        return this;
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    @Override
    public @Nullable Job next() {
      if (order != null && !order.holds()) {
        return null;
      }
      Job job = earliest();
      if (job == null) {
        finish();
      } else if (job.kind() == JobKind.BATCH) {
        batchJobs++;
        trueEstimates += job.estimate() == job.duration() ? 1 : 0;
        sawData = sawData || (warnsOfData && hasData(job.options()));
      }
      return job;
    }

    private static boolean hasData(JobOptions options) {
      return options.data() > 0 || options.parents().values().stream().anyMatch(size -> size > 0);
    }

    private @Nullable Job earliest() {
      if (heads.isEmpty()) {
        return remaining == null ? null : remaining.next();
      }
      Head head = heads.remove();
      if (heads.isEmpty()) {
        // The last source that has jobs needs no merging.
        remaining = streams.get(head.source());
      } else {
        advance(head.source());
      }
      return head.job();
    }

    private void advance(int source) {
      Job job = streams.get(source).next();
      if (job != null) {
        heads.add(new Head(job, source));
      }
    }

    private void finish() {
      remaining = null;
      if (trueEstimates > EXACT_ESTIMATE_SHARE * batchJobs) {
        collected.assume(
            "Policies were given true durations"
                + (trueEstimates < batchJobs ? " for some batch jobs" : ""));
      }
      if (sawData) {
        collected.warn(
            "Data moves in no time, because network.bandwidth is not set. A site's bandwidth"
                + " only limits what its running jobs hold");
      }
      otherNotes.accept(collected);
      notes = collected.build();
    }

    @Override
    public double progress() {
      return streams.stream()
          .mapToDouble(JobStream::progress)
          .filter(share -> share >= 0)
          .average()
          .orElse(-1);
    }

    @Override
    public void close() {
      streams.forEach(JobStream::close);
    }
  }
}
