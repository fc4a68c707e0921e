package dev.isobar.core.field;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Workflow;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every field of a job. A new one is a component of {@link JobOptions} and an entry of {@link
 * #OPTIONS}; scenarios, CSV traces, REST, OpenAPI and the ledger then take it.
 */
public final class JobFields {
  public static final JobField ID = new JobField("id", ValueType.TEXT, "The job's id.");
  public static final JobField KIND =
      JobField.choice("kind", JobKind.class, "A batch job (the default) or a call.");
  public static final JobField DURATION =
      new JobField(
          "duration", ValueType.SECONDS, "Time on a core of speed 1; for a call, its length.");
  public static final JobField CORES =
      new JobField("cores", ValueType.NUMBER, "Default 1 for a batch job, 0.05 for a call.");
  public static final JobField ORIGIN =
      new JobField("origin", ValueType.TEXT, "The home site. Default: each site in turn.");
  public static final JobField ESTIMATE =
      new JobField(
          "estimate",
          ValueType.SECONDS,
          "What policies are told of a batch job's duration. Default: the truth.");
  public static final JobField PATIENCE =
      new JobField("patience", ValueType.SECONDS, "How long a call may queue. Default 0.");
  public static final JobField GROUP =
      new JobField("group", ValueType.TEXT, "The application that the job belongs to.");

  public static final JobOption CODEC =
      JobOption.of(
          "codec",
          ValueType.TEXT,
          "A call's codec: g711 (the default; also PCMU or PCMA), g711-no-plc, g729 or g729a."
              + " A call with any other has no MOS.",
          JobOptions::codecName,
          JobOptions.Builder::codecName);
  public static final JobOption LEASE =
      JobOption.time(
          "lease",
          "How long a call with no duration lasts, unless it is hung up or renewed.",
          JobOptions::lease,
          JobOptions.Builder::lease);
  public static final JobOption TALKS_TO =
      JobOption.of(
          "talksTo",
          ValueType.NUMBER_BY_JOB,
          "Messages a second that it sends to other jobs, by id.",
          JobOptions::talksTo,
          JobOptions.Builder::talksTo);

  public static final JobOption AFTER =
      JobOption.of(
          "after",
          ValueType.JOBS,
          "The jobs that must complete first, by id, with the megabytes that each hands over.",
          JobOptions::after,
          JobOptions.Builder::after);
  public static final JobOption WORKFLOW =
      JobOption.<String>of(
          "workflow",
          ValueType.TEXT,
          "The name of its workflow. Default: the id of the first job that after connects it to.",
          options -> options.workflow() == null ? null : options.workflow().name(),
          (options, name) -> options.workflow(Workflow.named(name)));

  public static final JobOption GPUS =
      JobOption.<Double>of(
          "gpus",
          ValueType.NUMBER,
          "Whole GPUs that a batch job holds while it runs.",
          options -> (double) options.gpus(),
          (options, count) -> {
            InvalidField.requireBetween("gpus", count, 0, JobOptions.MAX_GPUS);
            InvalidField.require(count == Math.rint(count), "gpus", "must be a whole number");
            options.gpus(count.intValue());
          });

  public static final List<JobOption> OPTIONS =
      List.of(
          JobOption.time(
              "deadline",
              "How long after its arrival it should have completed.",
              JobOptions::deadline,
              JobOptions.Builder::deadline),
          JobOption.of(
              "requires",
              ValueType.WORDS,
              "Features that its site must have.",
              JobOptions::requires,
              JobOptions.Builder::requires),
          JobOption.of(
              "pinned",
              ValueType.FLAG,
              "Whether it must run at its home site.",
              JobOptions::pinned,
              JobOptions.Builder::pinned),
          TALKS_TO,
          JobOption.of(
              "task",
              ValueType.TASK,
              "Installed code for a live node to run. A simulation uses the duration.",
              JobOptions::task,
              JobOptions.Builder::task),
          JobOption.of(
              "memory",
              ValueType.NUMBER,
              "Megabytes held while it runs.",
              JobOptions::memory,
              JobOptions.Builder::memory),
          JobOption.of(
              "bandwidth",
              ValueType.NUMBER,
              "Megabits a second held while it runs.",
              JobOptions::bandwidth,
              JobOptions.Builder::bandwidth),
          CODEC,
          LEASE,
          JobOption.of(
              "data",
              ValueType.NUMBER,
              "Megabytes at its home that must reach its site before it starts.",
              JobOptions::data,
              JobOptions.Builder::data),
          AFTER,
          WORKFLOW,
          GPUS);

  public static final List<JobField> ALL =
      Stream.concat(
              Stream.of(ID, KIND, DURATION, CORES, ORIGIN, ESTIMATE, PATIENCE, GROUP),
              OPTIONS.stream().map(JobOption::field))
          .toList();

  private JobFields() {}
}
