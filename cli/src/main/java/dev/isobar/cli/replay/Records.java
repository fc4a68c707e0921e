package dev.isobar.cli.replay;

import dev.isobar.cli.simulate.RunOptions;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Tally;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.record.JobStory;
import dev.isobar.simulator.record.JobsFile;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept of a run's jobs: the totals, and the file and the story that were asked for. */
final class Records implements AutoCloseable {
  private final Tally tally;
  private final @Nullable JobStory story;
  private final @Nullable JobsFile file;
  private long expected;
  private long lastArrival;
  private long ended;
  private boolean storyHeard;

  /** Reads the workload through, so that bad input is refused now and not hours into the run. */
  Records(Scenario scenario, RunOptions options) {
    Federation federation = scenario.federation();
    String explained = options.explained();
    this.tally = new Tally(federation);
    this.story = explained == null ? null : new JobStory(federation, explained);
    boolean found = false;
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        expected++;
        lastArrival = job.arrival();
        found |= job.id().equals(explained);
      }
    }
    if (story != null && !found) {
      // A story that was never begun says so.
      story.print(new PrintWriter(Writer.nullWriter()));
    }
    Path path = options.jobsFile();
    this.file = path == null ? null : new JobsFile(path, federation);
  }

  /** Takes every status of one job, the last of which is its end. */
  void add(List<JobStatus> life) {
    JobStatus end = life.get(life.size() - 1);
    ended++;
    tally.add(end.outcome());
    if (file != null) {
      file.write(end);
    }
    if (story != null && story.isAbout(end.job().id())) {
      life.forEach(story::changed);
      storyHeard = true;
    }
  }

  Tally tally() {
    return tally;
  }

  long expected() {
    return expected;
  }

  long ended() {
    return ended;
  }

  double lastArrivalSeconds() {
    return Time.toSeconds(lastArrival);
  }

  void tellStory(PrintWriter out) {
    if (story != null && storyHeard) {
      story.print(out);
    }
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }
}
