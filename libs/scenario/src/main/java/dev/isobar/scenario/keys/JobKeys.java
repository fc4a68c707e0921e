package dev.isobar.scenario.keys;

import dev.isobar.core.model.Codec;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.workload.JobTemplate;
import dev.isobar.scenario.workload.Origins;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.MapOf;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The job fields, which a generator, a listed job and a trace all take. */
final class JobKeys {
  static final Keys KEYS = new Keys();
  static final Key<JobKind> KIND =
      KEYS.add("kind", Scalars.choice(JobKind.class), "A batch job (the default) or a call.");
  static final Key<Section> DURATION =
      KEYS.add(
          "duration",
          DistributionKeys.SECONDS.keys,
          "Time on a core of speed 1; for a call, its length.");
  static final Key<Section> CORES =
      KEYS.add(
          "cores", DistributionKeys.AMOUNT.keys, "Default 1 for a batch job, 0.05 for a call.");
  static final Key<List<String>> ORIGIN =
      KEYS.add(
          "origin",
          new ListOf<>(Scalars.TEXT),
          "The home site; several to take in turn; in-turn; random; or, for a log, partition.");
  static final Key<Section> ESTIMATE =
      KEYS.add(
          "estimate",
          DistributionKeys.SECONDS.keys,
          "What policies are told of the duration. Default: the truth.");
  static final Key<Double> PATIENCE =
      KEYS.add("patience", Scalars.SECONDS, "How long a call may queue. Default 0.");
  static final Key<String> GROUP =
      KEYS.add("group", Scalars.TEXT, "The application that the job belongs to.");
  static final Key<Long> DEADLINE =
      KEYS.add("deadline", Scalars.TIME, "How long after its arrival it should have completed.");
  static final Key<List<String>> REQUIRES =
      KEYS.add("requires", new ListOf<>(Scalars.TEXT), "Features that its site must have.");
  static final Key<Boolean> PINNED =
      KEYS.add("pinned", Scalars.FLAG, "Whether it must run at its home site.");
  static final Key<Map<String, Double>> TALKS_TO =
      KEYS.add(
          "talksTo",
          new MapOf<>(Scalars.NUMBER),
          "Messages a second to other jobs of this source, by id.");
  static final Key<Double> MEMORY =
      KEYS.add("memory", Scalars.NUMBER, "Megabytes held while it runs.");
  static final Key<Double> BANDWIDTH =
      KEYS.add("bandwidth", Scalars.NUMBER, "Megabits a second held while it runs.");
  static final Key<Codec> CODEC =
      KEYS.add("codec", Scalars.choice(Codec.class), "A call's codec. Default g711.");

  private static final Keys TASK_KEYS = new Keys();
  private static final Key<String> TASK_NAME =
      TASK_KEYS.addMain("name", Scalars.TEXT, "A class that is installed on the nodes.");
  private static final Key<Map<String, String>> TASK_ARGUMENTS =
      TASK_KEYS.add("arguments", new MapOf<>(Scalars.TEXT), "What the task is handed.");
  private static final Key<Section> TASK =
      KEYS.add("task", TASK_KEYS, "Code for a live node to run. A simulation uses the duration.");

  private JobKeys() {}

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
    job.check(() -> template.draft(Seeds.stream(0, "trial", 0)).duration(0).build("trial"));
    return template;
  }

  private static JobOptions options(Section job) {
    Section task = job.find(TASK);
    JobOptions options =
        new JobOptions(
            job.get(DEADLINE, Time.UNSET),
            job.get(REQUIRES, List.of()),
            job.get(PINNED, false),
            job.get(TALKS_TO, Map.of()),
            task == null
                ? null
                : new JobOptions.TaskCall(task.get(TASK_NAME), task.get(TASK_ARGUMENTS, Map.of())),
            job.get(MEMORY, 0.0),
            job.get(BANDWIDTH, 0.0),
            job.get(CODEC, Codec.G711));
    boolean stated =
        Stream.of(DEADLINE, REQUIRES, PINNED, TALKS_TO, TASK, MEMORY, BANDWIDTH, CODEC)
            .anyMatch(job::has);
    return stated ? options : JobOptions.NONE;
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
