package dev.isobar.simulator.run;

import dev.isobar.core.model.Job;
import dev.isobar.scenario.JobStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Reads a few batches of jobs ahead on another core, and reports how far the run has come. */
final class ReadAhead implements JobStream {
  private static final int BATCH_SIZE = 2048;
  private static final int BATCHES_AHEAD = 4;
  private static final int PREFETCHED = 64;

  /** Empty once the source has ended. */
  private record Batch(List<Job> jobs, double progress) {}

  private final JobStream source;
  private final ProgressListener listener;
  private final ExecutorService reader = Executors.newSingleThreadExecutor();
  private final ArrayDeque<CompletableFuture<Batch>> coming = new ArrayDeque<>();
  private List<Job> current = List.of();
  private int position;

  private long count;

  @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads.
  private long prefetchSum;

  /** Touched by the reading thread alone. */
  private boolean exhausted;

  ReadAhead(JobStream source, ProgressListener listener) {
    this.source = source;
    this.listener = listener;
  }

  @Override
  public @Nullable Job next() {
    Interruption.check();
    if (position == current.size()) {
      current = nextBatch();
      position = 0;
    }
    if (position % PREFETCHED == 0) {
      prefetch();
    }
    return current.isEmpty() ? null : current.get(position++);
  }

  /**
   * The next jobs are in the other core's cache. Read together, their misses overlap, which saves a
   * tenth of a run. Java has no prefetch instruction, so this reads a field at each end of a job.
   */
  private void prefetch() {
    for (int index = position; index < Math.min(current.size(), position + PREFETCHED); index++) {
      Job job = current.get(index);
      prefetchSum += job.arrival() + (job.options().plain() ? 0 : 1);
    }
  }

  private List<Job> nextBatch() {
    while (coming.size() <= BATCHES_AHEAD) {
      coming.addLast(CompletableFuture.supplyAsync(this::read, reader));
    }
    try {
      Batch batch = coming.removeFirst().join();
      count += batch.jobs().size();
      listener.onProgress(new RunProgress.Jobs(count, batch.progress()));
      return batch.jobs();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private Batch read() {
    List<Job> jobs = new ArrayList<>(BATCH_SIZE);
    if (!exhausted) {
      // Stays set if the source throws, so that nothing is read past a failure. It is written only
      // once a batch, since it shares a cache line with what the other core writes for each job.
      exhausted = true;
      JobStream from = source;
      for (Job job; jobs.size() < BATCH_SIZE && (job = from.next()) != null; ) {
        jobs.add(job);
      }
      exhausted = jobs.size() < BATCH_SIZE;
    }
    return new Batch(jobs, exhausted ? 1 : source.progress());
  }

  @Override
  public void close() {
    try {
      CompletableFuture.runAsync(source::close, reader).join();
    } finally {
      reader.shutdown();
    }
  }
}
