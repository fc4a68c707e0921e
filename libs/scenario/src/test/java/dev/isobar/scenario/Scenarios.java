package dev.isobar.scenario;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Small scenarios and traces for tests. */
final class Scenarios {
  static final String SITES = "sites: [{name: eu}, {name: us}]\n";

  private Scenarios() {}

  static ScenarioFile file(String yaml) {
    return ScenarioFile.parse(yaml, Path.of(""));
  }

  static Federation federation(String yaml) {
    return file(yaml).scenario().federation();
  }

  static Workload generated(String keys) {
    return file(SITES + "workload: [{generate: {" + keys + "}}]").scenario().workload();
  }

  /** A workload of one trace with this text, and these keys beside it. */
  static Workload trace(Path folder, String text, String... keys) {
    write(folder, "jobs.csv", text);
    return workload(folder, "workload: [{trace: jobs.csv, " + String.join(", ", keys) + "}]");
  }

  static Workload workload(Path folder, String yaml) {
    return ScenarioFile.parse(SITES + yaml, folder).scenario().workload();
  }

  static Path write(Path folder, String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Job> jobs(Workload workload) {
    return jobs(workload, 1);
  }

  static List<Job> jobs(Workload workload, long seed) {
    List<Job> jobs = new ArrayList<>();
    try (JobStream stream = workload.open(seed)) {
      for (Job job = stream.next(); job != null; job = stream.next()) {
        jobs.add(job);
      }
    }
    return jobs;
  }

  static List<Double> arrivals(Workload workload) {
    return jobs(workload).stream().map(job -> Time.toSeconds(job.arrival())).toList();
  }

  static List<Double> durations(Workload workload) {
    return jobs(workload).stream().map(job -> Time.toSeconds(job.duration())).toList();
  }
}
