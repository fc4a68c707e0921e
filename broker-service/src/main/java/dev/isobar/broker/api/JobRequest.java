package dev.isobar.broker.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.broker.Submission;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.kit.settings.FederationConfig;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A job as clients write it. Times are seconds. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(example = "{\"kind\": \"voip\", \"duration\": 30}")
public record JobRequest(
    @Schema(description = "Generated if left out. Sending the same job again is harmless.")
        @Nullable String id,
    @Schema(
            allowableValues = {"batch", "voip"},
            defaultValue = "batch")
        @Nullable String kind,
    @Schema(
            description = "Seconds on a core of speed 1; for a call, its length.",
            requiredMode = Schema.RequiredMode.REQUIRED)
        @Nullable Double duration,
    @Schema(description = "1 for a batch job and 0.05 for a call, if left out.")
        @Nullable Double cores,
    @Schema(description = "The home site. Dealt in turn if left out.") @Nullable String origin,
    @Schema(description = "What policies are told of a batch job's duration.")
        @Nullable Double estimate,
    @Schema(description = "How long a call may queue.") @Nullable Double patience,
    @Schema(description = "The application or bag of tasks that it belongs to.")
        @Nullable String group,
    @Schema(description = "Seconds after its arrival by which it should complete.")
        @Nullable Double deadline,
    @Schema(description = "Features that its site must have.") @Nullable List<String> requires,
    @Schema(description = "Whether it must run at its home site.") @Nullable Boolean pinned,
    @Schema(description = "Messages a second that it sends to other jobs, by id.")
        @Nullable Map<String, Double> talksTo,
    @Nullable Task task,
    @Schema(description = "Megabytes held while it runs.") @Nullable Double memory,
    @Schema(description = "Megabits a second held while it runs.") @Nullable Double bandwidth,
    @Schema(allowableValues = {"g711", "g711-no-plc", "g729", "g729a"}) @Nullable String codec) {

  /** Code that the operator has installed on the nodes, and what to hand it. */
  public record Task(
      @Nullable String name,
      @JsonDeserialize(contentUsing = StrictJson.AsTyped.class)
          @Nullable Map<String, String> arguments) {
    /** A bare name stands for a task with no arguments. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Task named(String name) {
      return new Task(name, null);
    }

    JobOptions.TaskCall call() {
      if (name == null || name.isEmpty() || name.length() > Job.MAX_TEXT_LENGTH) {
        throw new InvalidField(
            "task.name", "must have 1 to " + Job.MAX_TEXT_LENGTH + " characters");
      }
      return new JobOptions.TaskCall(
          name,
          Collections.unmodifiableMap(new TreeMap<>(requireNonNullElse(arguments, Map.of()))));
    }
  }

  /** The request that would give this job. Options at their defaults are left out. */
  public static JobRequest of(Job job, Federation federation) {
    JobOptions options = job.options();
    JobOptions.TaskCall task = options.task();
    boolean call = job.kind() == JobKind.VOIP;
    return new JobRequest(
        job.id(),
        Labels.of(job.kind()),
        Time.toSeconds(job.duration()),
        Cores.toCores(job.cores()),
        job.origin() == Job.NO_ORIGIN ? null : federation.site(job.origin()).name(),
        unless(call, Time.toSeconds(job.estimate())),
        unless(!call && job.patience() == 0, Time.toSeconds(job.patience())),
        job.group(),
        unless(options.deadline() == Time.UNSET, Time.toSeconds(options.deadline())),
        unless(options.requires().isEmpty(), options.requires()),
        unless(!options.pinned(), true),
        unless(options.talksTo().isEmpty(), options.talksTo()),
        task == null ? null : new Task(task.name(), task.arguments()),
        unless(options.memory() == 0, options.memory()),
        unless(options.bandwidth() == 0, options.bandwidth()),
        unless(!call && options.codec() == JobOptions.NONE.codec(), Labels.of(options.codec())));
  }

  /** Throws {@link InvalidField} for a bad field. */
  Submission submission(FederationConfig blueprint) {
    Job.Builder job = Job.builder().group(group).options(options());
    given(kind, label -> job.kind(Labels.parse(JobKind.class, "kind", label)));
    given(duration, job::duration);
    given(cores, job::cores);
    given(origin, name -> job.origin(blueprint.site("origin", name)));
    given(estimate, job::estimate);
    given(patience, job::patience);
    given(id, JobIds::check);
    return new Submission(job.build(id == null ? JobIds.generate() : id), id != null);
  }

  private JobOptions options() {
    given(
        deadline,
        seconds -> InvalidField.requireBetween("deadline", seconds, 0, Time.toSeconds(Time.LIMIT)));
    JobOptions usual = JobOptions.NONE;
    JobOptions options =
        new JobOptions(
            deadline == null ? usual.deadline() : Time.ofSeconds(deadline),
            requireNonNullElse(requires, usual.requires()),
            requireNonNullElse(pinned, usual.pinned()),
            requireNonNullElse(talksTo, usual.talksTo()),
            task == null ? null : task.call(),
            requireNonNullElse(memory, usual.memory()),
            requireNonNullElse(bandwidth, usual.bandwidth()),
            codec == null ? usual.codec() : Labels.parse(Codec.class, "codec", codec));
    return options.equals(usual) ? usual : options;
  }

  private static <T> void given(@Nullable T value, Consumer<T> use) {
    if (value != null) {
      use.accept(value);
    }
  }

  private static <T> @Nullable T unless(boolean leftOut, T value) {
    return leftOut ? null : value;
  }
}
