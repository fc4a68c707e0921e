package dev.isobar.scenario.workload;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The job fields that a scenario states for a generator, a listed job or a trace's rows. */
public record JobTemplate(
    JobKind kind,
    @Nullable Distribution duration,
    @Nullable Distribution cores,
    @Nullable Distribution estimate,
    double patience,
    @Nullable String group,
    JobOptions options) {

  /** A job with these fields, drawn where they vary. */
  public Job.Builder draft(UniformRandomProvider random) {
    Job.Builder job = Job.builder().kind(kind).patience(patience).group(group).options(options);
    if (duration != null) {
      job.duration(seconds(duration, random));
    }
    if (cores != null) {
      boolean asStated = kind == JobKind.VOIP || cores instanceof Distribution.Constant;
      job.cores(
          asStated ? Math.max(cores.draw(random), Cores.toCores(1)) : cores.drawWhole(random));
    }
    if (estimate != null) {
      job.estimate(seconds(estimate, random));
    }
    return job;
  }

  public JobTemplate withDuration(Distribution other) {
    return new JobTemplate(kind, other, cores, estimate, patience, group, options);
  }

  public boolean varies() {
    return varies(duration) || varies(cores) || varies(estimate);
  }

  static boolean varies(@Nullable Distribution distribution) {
    return distribution != null && !(distribution instanceof Distribution.Constant);
  }

  private static double seconds(Distribution distribution, UniformRandomProvider random) {
    return Math.min(distribution.draw(random), Time.toSeconds(Time.LIMIT));
  }
}
