package dev.isobar.core.model;

import org.jspecify.annotations.Nullable;

/**
 * A job as its owner describes it. Build one with {@link #builder}, which knows the defaults.
 *
 * @param arrival when it reaches the broker
 * @param duration on a core of speed 1; for a call, its length, or its lease if it is {@link
 *     #openEnded}
 * @param cores in millionths of a core
 * @param origin the index of its home site, or {@link #NO_ORIGIN}
 * @param estimate what policies are told of a batch job's duration; 0 for a call
 * @param patience how long a call may queue
 */
public record Job(
    String id,
    JobKind kind,
    long arrival,
    long duration,
    long cores,
    int origin,
    long estimate,
    long patience,
    @Nullable String group,
    JobOptions options) {

  public static final int NO_ORIGIN = -1;
  public static final int MAX_TEXT_LENGTH = 200;
  private static final double MAX_CORES = 1e8;
  private static final long DEFAULT_CALL_CORES = Cores.ONE / 20;

  public static Builder builder() {
    return new Builder();
  }

  /** Its work, in seconds of a speed-1 core. */
  public double coreSeconds() {
    return Time.toSeconds(duration) * Cores.toCores(cores);
  }

  /** Whether it is a call of unknown length, which lasts until it is hung up or its lease ends. */
  public boolean openEnded() {
    return options.lease() != Time.UNSET;
  }

  /** The job as it would be stated with this duration, and so with no lease. */
  public Job withDuration(long time) {
    return new Job(
        id, kind, arrival, time, cores, origin, estimate, patience, group, options.withoutLease());
  }

  public Job withArrival(long at) {
    return new Job(id, kind, at, duration, cores, origin, estimate, patience, group, options);
  }

  public Job withOptions(JobOptions more) {
    return new Job(id, kind, arrival, duration, cores, origin, estimate, patience, group, more);
  }

  public Job withOrigin(int site) {
    return new Job(id, kind, arrival, duration, cores, site, estimate, patience, group, options);
  }

  public Job withId(String newId) {
    return new Job(
        newId, kind, arrival, duration, cores, origin, estimate, patience, group, options);
  }

  /**
   * Takes a job's fields in the user's units (seconds and cores), and throws {@link InvalidField}
   * for a bad one. The one place where files, generators and REST get their defaults and checks.
   */
  public static final class Builder {
    private JobKind kind = JobKind.BATCH;
    private long arrival;
    private long duration = Time.UNSET;
    private long cores;
    private int origin = NO_ORIGIN;
    private long estimate = Time.UNSET;
    private long patience;
    private @Nullable String group;
    private JobOptions options = JobOptions.NONE;

    private Builder() {}

    public Builder kind(JobKind value) {
      kind = value;
      return this;
    }

    public Builder arrival(double seconds) {
      arrival = micros("arrival", seconds);
      return this;
    }

    public Builder duration(double seconds) {
      duration = micros("duration", seconds);
      return this;
    }

    public Builder cores(double count) {
      InvalidField.requireBetween("cores", count, Cores.toCores(1), MAX_CORES);
      cores = Cores.toMillionths(count);
      return this;
    }

    public Builder origin(int site) {
      origin = site;
      return this;
    }

    public Builder estimate(double seconds) {
      estimate = micros("estimate", seconds);
      return this;
    }

    public Builder patience(double seconds) {
      patience = micros("patience", seconds);
      return this;
    }

    public Builder group(@Nullable String name) {
      if (name != null) {
        requireText("group", name);
      }
      group = name;
      return this;
    }

    public Builder options(JobOptions value) {
      options = value;
      return this;
    }

    public Job build(String id) {
      requireText("id", id);
      boolean call = kind == JobKind.VOIP;
      boolean openEnded = options.lease() != Time.UNSET;
      if (openEnded) {
        InvalidField.require(
            call && duration == Time.UNSET && options.task() == null,
            "lease",
            "is only for a call with no duration and no task");
      } else {
        InvalidField.require(
            duration != Time.UNSET,
            "duration",
            call ? "is required, unless the call has a lease" : "is required");
      }
      long held = cores > 0 ? cores : call ? DEFAULT_CALL_CORES : Cores.ONE;
      InvalidField.require(
          call || held % Cores.ONE == 0, "cores", "must be a whole number for a batch job");
      InvalidField.require(!call || options.data() == 0, "data", "is only for a batch job");
      InvalidField.require(
          !call || !options.parents().handsOverData(), "after", "cannot hand a call any megabytes");
      InvalidField.require(!call || options.gpus() == 0, "gpus", "is only for batch jobs");
      long told = call ? 0 : estimate == Time.UNSET ? duration : estimate;
      long time = openEnded ? options.lease() : duration;
      return new Job(id, kind, arrival, time, held, origin, told, patience, group, options);
    }

    private static long micros(String field, double seconds) {
      InvalidField.requireBetween(field, seconds, 0, Time.toSeconds(Time.LIMIT));
      return Time.ofSeconds(seconds);
    }
  }

  static void requireText(String field, String text) {
    if (text.isEmpty() || text.length() > MAX_TEXT_LENGTH) {
      throw new InvalidField(field, "must have 1 to " + MAX_TEXT_LENGTH + " characters");
    }
  }
}
