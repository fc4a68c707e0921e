package dev.isobar.scenario.keys;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.JobOption;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Seeds;
import dev.isobar.scenario.workload.Distribution;
import dev.isobar.scenario.workload.JobTemplate;
import dev.isobar.scenario.workload.Origins;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Form;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.MapOf;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The job fields, which a generator, a listed job and a trace all take. */
final class JobKeys {
  static final Keys KEYS = new Keys();
  static final Key<JobKind> KIND = add(JobFields.KIND, Scalars.choice(JobKind.class));
  static final Key<Section> DURATION = add(JobFields.DURATION, DistributionKeys.SECONDS.keys);
  static final Key<Section> CORES = add(JobFields.CORES, DistributionKeys.AMOUNT.keys);
  static final Key<List<String>> ORIGIN =
      KEYS.add(
          JobFields.ORIGIN.name(),
          new ListOf<>(Scalars.TEXT),
          "The home site; several to take in turn; in-turn; random; or, for a log, partition.");
  static final Key<Section> ESTIMATE = add(JobFields.ESTIMATE, DistributionKeys.SECONDS.keys);
  static final Key<Double> PATIENCE = add(JobFields.PATIENCE, Scalars.SECONDS);
  static final Key<String> GROUP = add(JobFields.GROUP, Scalars.TEXT);

  private static final Keys TASK_KEYS = new Keys();
  private static final Key<String> TASK_NAME =
      TASK_KEYS.addMain("name", Scalars.TEXT, "A class that is installed on the nodes.");
  private static final Key<Map<String, String>> TASK_ARGUMENTS =
      TASK_KEYS.add("arguments", new MapOf<>(Scalars.TEXT), "What the task is handed.");

  private static final Map<JobOption, Key<?>> OPTIONS = new LinkedHashMap<>();

  static {
    for (JobOption option : JobFields.OPTIONS) {
      OPTIONS.put(option, add(option.field(), formOf(option.field())));
    }
  }

  static final Key<?> AFTER = requireNonNull(OPTIONS.get(JobFields.AFTER));
  private static final Key<?> WORKFLOW = requireNonNull(OPTIONS.get(JobFields.WORKFLOW));
  static final Key<?> TALKS_TO = requireNonNull(OPTIONS.get(JobFields.TALKS_TO));

  static final Key<?> GPUS = requireNonNull(OPTIONS.get(JobFields.GPUS));

  private JobKeys() {}

  /** For keys that every job of an entry would share, which cannot make a workflow. */
  static void refuseWorkflow(Section entry, String problem) {
    entry.require(!entry.has(AFTER), AFTER, problem);
    entry.require(!entry.has(WORKFLOW), WORKFLOW, problem);
  }

  static JobTemplate template(Section job, JobKind usualKind) {
    JobTemplate template =
        new JobTemplate(
            job.get(KIND, usualKind),
            DistributionKeys.SECONDS.find(job, DURATION),
            DistributionKeys.AMOUNT.find(job, CORES),
            DistributionKeys.SECONDS.find(job, ESTIMATE),
            job.get(PATIENCE, 0.0),
            job.find(GROUP),
            job.build(() -> options(job)));
    // A trial job finds a bad field now, while its line is known.
    JobTemplate trial =
        statesLength(job) ? template : template.withDuration(new Distribution.Constant(0));
    job.check(() -> trial.draft(Seeds.stream(0, "trial", 0)).build("trial"));
    return template;
  }

  static void requireLength(Section job) {
    job.require(statesLength(job), DURATION, "is required");
  }

  /** Nobody hangs up a scenario's call, so one with a lease lasts until that runs out. */
  private static boolean statesLength(Section job) {
    return job.has(DURATION) || job.has(requireNonNull(OPTIONS.get(JobFields.LEASE)));
  }

  private static <T> Key<T> add(JobField field, Form<T> form) {
    return KEYS.add(field.name(), form, field.meaning());
  }

  private static Form<?> formOf(JobField field) {
    return switch (field.type()) {
      case TEXT -> Scalars.TEXT;
      case CHOICE -> Scalars.of(Map.of("enum", field.choices()), (path, label) -> label);
      case NUMBER ->
          switch (field.name()) {
            case "data", "memory" -> Scalars.MEGABYTES;
            case "bandwidth" -> Scalars.MEGABITS_A_SECOND;
            default -> Scalars.NUMBER;
          };
      case SECONDS -> Scalars.SECONDS;
      case FLAG -> Scalars.FLAG;
      case WORDS -> new ListOf<>(Scalars.TEXT);
      case NUMBER_BY_JOB -> new MapOf<>(Scalars.NUMBER);
      case JOBS -> new AfterForm();
      case TASK -> TASK_KEYS;
    };
  }

  private static JobOptions options(Section job) {
    if (OPTIONS.values().stream().noneMatch(job::has)) {
      return JobOptions.NONE;
    }
    JobOptions.Builder options = JobOptions.builder();
    for (Map.Entry<JobOption, Key<?>> option : OPTIONS.entrySet()) {
      Object value = job.find(option.getValue());
      if (value != null) {
        option.getKey().set(options, value instanceof Section task ? taskCall(task) : value);
      }
    }
    return options.build();
  }

  private static JobOptions.TaskCall taskCall(Section task) {
    return new JobOptions.TaskCall(task.get(TASK_NAME), task.get(TASK_ARGUMENTS, Map.of()));
  }

  static Origins origins(Section job, SiteNames sites) {
    List<String> names = job.get(ORIGIN, List.of());
    if (names.size() == 1 && !sites.contains(names.get(0))) {
      boolean atRandom = names.get(0).equalsIgnoreCase("random");
      if (atRandom || names.get(0).equalsIgnoreCase("in-turn")) {
        return new Origins(sites.all(), atRandom);
      }
    }
    List<Integer> found = new ArrayList<>();
    for (String name : names) {
      found.addAll(job.build(() -> sites.find(ORIGIN.name(), name)));
    }
    return new Origins(found, false);
  }
}
