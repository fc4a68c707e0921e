package dev.isobar.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A workload as it is sent to a broker: its jobs, and the prefix that sets their ids apart from
 * those of other runs.
 *
 * @param skipped how many of the scenario's jobs an earlier run has sent already
 */
public record Playback(Workload workload, long seed, String prefix, long skipped) {
  private static final int DIGEST_LENGTH = 16;
  private static final int NAME_LENGTH = 6;

  /** The whole workload, under a prefix that no earlier run has used. */
  public static Playback fresh(Scenario scenario) {
    return new Playback(scenario.workload(), scenario.seed(), uniquePart(), 0);
  }

  /**
   * The jobs that the last such playback on this broker has not sent, with their arrivals counted
   * from now. It is the whole workload again if none is left, or the broker retains none of them.
   */
  public static Playback resumed(Scenario scenario, BrokerClient broker)
      throws IOException, InterruptedException {
    // The ids say which workload and which run they are of, so the ledger is the only record.
    String name = digest(scenario.name() + " " + scenario.seed()).substring(0, NAME_LENGTH) + "-";
    Playback whole = new Playback(scenario.workload(), scenario.seed(), name + uniquePart(), 0);
    List<JobResponse> newest =
        broker.get("/jobs?order=newest&limit=1&prefix=" + name, JobPage.class).jobs();
    if (newest.isEmpty()) {
      return whole;
    }
    JobResponse last = newest.get(0);
    String id = requireNonNull(last.fields().id());
    Playback earlier =
        new Playback(scenario.workload(), scenario.seed(), id.substring(0, id.indexOf('.') + 1), 0);
    long since = Time.ofSeconds(Math.max(0, broker.federation().time() - last.arrival()));
    return earlier.after(id, since).orElse(whole);
  }

  /** The id that the broker knows a job by. One that would be too long ends with a digest. */
  public String idOf(String id) {
    String whole = prefix + id;
    if (whole.length() <= Job.MAX_TEXT_LENGTH) {
      return whole;
    }
    int end = Job.MAX_TEXT_LENGTH - DIGEST_LENGTH - 1;
    return whole.substring(0, Character.isLowSurrogate(whole.charAt(end)) ? end - 1 : end)
        + "~"
        + digest(id);
  }

  /** The same run of other jobs. */
  public Playback of(Workload other) {
    return new Playback(other, seed, prefix, skipped);
  }

  /** The job under its id at the broker, with those that it names changed to match. */
  Job renamed(Job job) {
    return job.withId(idOf(job.id())).withOptions(job.options().withNames(this::idOf));
  }

  /** The jobs after the one that was sent under this id, {@code since} ago. */
  private Optional<Playback> after(String sentId, long since) {
    try (JobStream jobs = workload.open(seed)) {
      long count = 1;
      Job sent = jobs.next();
      for (; sent != null && !idOf(sent.id()).equals(sentId); count++) {
        sent = jobs.next();
      }
      Job next = sent == null ? null : jobs.next();
      if (sent == null || next == null) {
        return Optional.empty();
      }
      // Jobs that fell due meanwhile keep their gaps, and do not all come at once.
      long offset = Math.min(next.arrival(), sent.arrival() + since);
      long skip = count;
      return Optional.of(
          new Playback(any -> new Rest(workload.open(any), skip, offset), seed, prefix, skip));
    }
  }

  private static String uniquePart() {
    return Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) + ".";
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
        .toString()
        .replace("-", "")
        .substring(0, DIGEST_LENGTH);
  }

  private static final class Rest implements JobStream {
    private final JobStream jobs;
    private final long offset;

    Rest(JobStream jobs, long skip, long offset) {
      this.jobs = jobs;
      this.offset = offset;
      for (long skipped = 0; skipped < skip; skipped++) {
        jobs.next();
      }
    }

    @Override
    public @Nullable Job next() {
      Job job = jobs.next();
      return job == null ? null : job.withArrival(job.arrival() - offset);
    }

    @Override
    public void close() {
      jobs.close();
    }
  }
}
