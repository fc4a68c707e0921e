package dev.isobar.cli.replay;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.simulate.RunOptions;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Time;
import dev.isobar.live.replay.ReplayListener;
import dev.isobar.live.replay.WorkloadSize;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.record.JobStory;
import dev.isobar.simulator.record.JobsFile;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a replay tells the terminal, and the file and the story that were asked for. */
final class ReplayOutput implements ReplayListener, AutoCloseable {
  private final String scenarioName;
  private final PrintWriter err;
  private final ProgressBar bar;
  private WorkloadSize size;
  private final @Nullable JobStory story;
  private final @Nullable JobsFile file;
  private boolean explainedFound;
  private boolean explainedEnded;

  ReplayOutput(Scenario scenario, RunOptions options, PrintWriter err) {
    this.scenarioName = scenario.name();
    this.err = err;
    this.bar = new ProgressBar(err);
    String explained = options.explained();
    this.story = explained == null ? null : new JobStory(scenario.federation(), explained);
    this.size = WorkloadSize.of(scenario, job -> explainedFound |= job.id().equals(explained));
    if (story != null && !explainedFound) {
      // An empty story throws the error for an unknown id.
      story.print(new PrintWriter(Writer.nullWriter()));
    }
    Path path = options.jobsFile();
    this.file = path == null ? null : new JobsFile(path, scenario.federation());
  }

  WorkloadSize size() {
    return size;
  }

  void say(String line) {
    err.println(Table.printable(line));
    err.flush();
  }

  @Override
  public void policiesChanged(String policies) {
    say("Until this run ends, all of the broker's jobs are under " + policies + ".");
  }

  @Override
  public void policiesRestored(String policies) {
    say("The broker is back to " + policies + ".");
  }

  @Override
  public void resumed(WorkloadSize rest, long skipped) {
    size = rest;
    say("Going on after the " + NumberFormats.count(skipped) + " jobs that were sent before.");
  }

  @Override
  public void started(URI broker, double speed, String idPrefix) {
    say(
        "Replaying %s jobs of %s at speed %s; the last is due in %s. Their ids start with '%s'. Watch at %s/"
            .formatted(
                NumberFormats.count(size.jobs()),
                scenarioName,
                NumberFormats.plain(speed),
                NumberFormats.seconds(Time.toSeconds(size.lastArrival()) / speed),
                idPrefix,
                broker));
  }

  @Override
  public void jobEnded(List<JobStatus> statuses) {
    JobStatus end = statuses.get(statuses.size() - 1);
    if (file != null) {
      file.write(end);
    }
    if (story != null && story.isAbout(end.job().id())) {
      statuses.forEach(story::changed);
      explainedEnded = true;
    }
  }

  @Override
  public void progress(long endedJobs) {
    if (bar.due()) {
      bar.show(
          (double) endedJobs / (double) Math.max(1, size.jobs()),
          NumberFormats.count(endedJobs)
              + " of "
              + NumberFormats.count(size.jobs())
              + " jobs ended");
    }
  }

  @Override
  public void fellBehind() {
    say(
        "warning: jobs are going out late. The broker is away or full, or this machine cannot"
            + " keep up with the speed.");
  }

  /** Clears the progress bar, and prints the story of the job to explain if it has ended. */
  void finish(PrintWriter out) {
    bar.close();
    if (story != null && explainedEnded) {
      story.print(out);
    }
  }

  @Override
  public void close() {
    bar.close();
    if (file != null) {
      file.close();
    }
  }
}
