package dev.isobar.live.replay;

import dev.isobar.client.Playback;
import dev.isobar.client.WorkloadPlayer;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import dev.isobar.kit.host.EventLoop;
import dev.isobar.scenario.JobStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Plays the workload on a thread of its own, and remembers each job until it is told to forget. */
final class Sender implements AutoCloseable {
  /** {@code position} counts the workload's jobs from 0. */
  private record Open(Job job, long position) {}

  private final Playback playback;
  private final WorkloadPlayer player;
  private final SentWorkflows workflows;

  /** By the id at the broker. */
  private final Map<String, Open> open = new ConcurrentHashMap<>();

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(EventLoop.daemons("player-"));
  private final AtomicLong drawn = new AtomicLong();
  private long uncheckedFrom;
  private long uncheckedTo;
  private volatile @Nullable Job upcoming;
  private volatile @Nullable Exception failure;

  Sender(WorkloadPlayer player, Playback playback, SentWorkflows workflows) {
    this.workflows = workflows;
    this.playback = playback;
    this.player = player;
  }

  void start() {
    thread.execute(
        () -> {
          try {
            player.play(playback.of(seed -> new TrackedJobs(playback.workload().open(seed))));
          } catch (IOException | InterruptedException | RuntimeException e) {
            failure = e;
          }
        });
  }

  void requireAlive() throws IOException {
    Exception cause = failure;
    if (cause instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (cause != null) {
      throw new IOException(cause.getMessage(), cause);
    }
  }

  @Nullable Job open(String id) {
    Open job = open.get(id);
    return job == null ? null : job.job();
  }

  void forget(String id) {
    open.remove(id);
  }

  /** The open jobs that the broker is known to have. */
  List<Job> confirmed() {
    return between(0, player.sent());
  }

  /** Any job so far may have ended unnoticed, also one whose request is still under way. */
  void markAllUnchecked() {
    uncheckedFrom = 0;
    uncheckedTo = drawn.get();
  }

  /** The unchecked jobs that the broker can be asked about by now, each once. */
  List<Job> takeUnchecked() {
    long from = uncheckedFrom;
    uncheckedFrom = Math.min(uncheckedTo, player.sent());
    return uncheckedFrom > from ? between(from, uncheckedFrom) : List.of();
  }

  /** How overdue the next job is at this time of the workload. */
  long lag(long now) {
    Job next = upcoming;
    return next == null ? 0 : now - next.arrival();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private List<Job> between(long from, long to) {
    return open.values().stream()
        .filter(job -> job.position() >= from && job.position() < to)
        .map(Open::job)
        .toList();
  }

  private final class TrackedJobs implements JobStream {
    private final JobStream jobs;

    TrackedJobs(JobStream jobs) {
      this.jobs = jobs;
    }

    @Override
    public @Nullable Job next() {
      Job job = jobs.next();
      if (job != null
          && open.putIfAbsent(playback.idOf(job.id()), new Open(job, drawn.getAndIncrement()))
              != null) {
        throw new BadInput(
            "the workload has two jobs with the id '" + job.id() + "', which a broker cannot take");
      }
      if (job != null) {
        workflows.sending(job);
      }
      upcoming = job;
      return job;
    }

    @Override
    public void close() {
      jobs.close();
    }
  }
}
