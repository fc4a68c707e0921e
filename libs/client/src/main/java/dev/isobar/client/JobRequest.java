package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.JobOption;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A job as clients write it: the {@link JobFields} that they state, by name. */
@JsonDeserialize(using = JobRequestReader.class)
public final class JobRequest {
  /** The lease of a call that states neither one nor a duration. */
  public static final long DEFAULT_LEASE = Time.HOUR;

  private final Map<String, Object> values = new LinkedHashMap<>();

  JobRequest() {}

  /** The request that would give this job. Options at their defaults are left out. */
  public static JobRequest of(Job job, Federation federation) {
    return of(job, federation::placeName);
  }

  /** The same, for a job whose origin may have been removed since. */
  public static JobRequest of(Job job, IntFunction<String> siteName) {
    boolean call = job.kind() == JobKind.VOIP;
    JobRequest request = new JobRequest();
    request.put(JobFields.ID, job.id());
    request.put(JobFields.KIND, Labels.of(job.kind()));
    if (!job.openEnded()) {
      request.put(JobFields.DURATION, Time.toSeconds(job.duration()));
    }
    request.put(JobFields.CORES, Cores.toCores(job.cores()));
    if (job.origin() != Job.NO_ORIGIN) {
      request.put(JobFields.ORIGIN, siteName.apply(job.origin()));
    }
    if (!call) {
      request.put(JobFields.ESTIMATE, Time.toSeconds(job.estimate()));
    }
    if (call || job.patience() != 0) {
      request.put(JobFields.PATIENCE, Time.toSeconds(job.patience()));
    }
    request.put(JobFields.GROUP, job.group());
    for (JobOption option : JobFields.OPTIONS) {
      request.put(option.field(), option.statedIn(job.options()));
    }
    if (call) {
      request.put(JobFields.CODEC.field(), job.options().codecName());
    }
    return request;
  }

  @JsonAnyGetter
  Map<String, Object> values() {
    return values;
  }

  /** A null leaves the field out. */
  void put(JobField field, @Nullable Object value) {
    if (value != null) {
      values.put(field.name(), value);
    }
  }

  /** Null if the broker is to choose it. */
  public @Nullable String id() {
    return (String) get(JobFields.ID);
  }

  /**
   * Throws {@link InvalidField} for a bad field.
   *
   * @param siteIndex looks a site up by its name
   */
  public Job toJob(String id, ToIntFunction<String> siteIndex) {
    JobKind kind =
        get(JobFields.KIND) instanceof String label
            ? Labels.parse(JobKind.class, JobFields.KIND.name(), label)
            : JobKind.BATCH;
    boolean openEnded = kind == JobKind.VOIP && get(JobFields.DURATION) == null;
    Job.Builder job = Job.builder().kind(kind).options(options(openEnded));
    if (get(JobFields.GROUP) instanceof String group) {
      job.group(group);
    }
    if (get(JobFields.DURATION) instanceof Double seconds) {
      job.duration(seconds);
    }
    if (get(JobFields.CORES) instanceof Double cores) {
      job.cores(cores);
    }
    if (get(JobFields.ORIGIN) instanceof String site) {
      job.origin(siteIndex.applyAsInt(site));
    }
    if (get(JobFields.ESTIMATE) instanceof Double seconds) {
      job.estimate(seconds);
    }
    if (get(JobFields.PATIENCE) instanceof Double seconds) {
      job.patience(seconds);
    }
    return job.build(id);
  }

  private JobOptions options(boolean openEnded) {
    JobOptions.Builder options = openEnded ? JobOptions.builder().lease(DEFAULT_LEASE) : null;
    for (JobOption option : JobFields.OPTIONS) {
      Object value = get(option.field());
      if (value != null) {
        options = options == null ? JobOptions.builder() : options;
        option.set(options, value);
      }
    }
    return options == null ? JobOptions.NONE : options.build();
  }

  private @Nullable Object get(JobField field) {
    return values.get(field.name());
  }
}
