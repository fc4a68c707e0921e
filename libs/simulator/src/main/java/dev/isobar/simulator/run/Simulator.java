package dev.isobar.simulator.run;

import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.floor.FloorMeter;
import dev.isobar.simulator.record.DecisionLog;
import dev.isobar.simulator.record.DecisionsFile;
import dev.isobar.simulator.record.JobRecorder;
import dev.isobar.simulator.record.JobStory;
import dev.isobar.simulator.record.JobsFile;
import dev.isobar.simulator.record.OutputFiles;
import dev.isobar.simulator.record.TimelineFile;
import dev.isobar.simulator.timeline.Timeline;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a scenario once, as {@code isobar simulate} does. */
public final class Simulator {
  private final ScenarioFile file;
  private final PolicyCatalog catalog;
  private boolean withFloor;
  private @Nullable Path jobsFile;
  private @Nullable Path decisionsFile;
  private @Nullable Path timelineFile;
  private @Nullable Long timelineInterval;
  private @Nullable Integer timelineRows;
  private @Nullable String explained;
  private Consumer<JobStory> storyOfFailure = story -> {};

  public Simulator(ScenarioFile file, PolicyCatalog catalog) {
    this.file = file;
    this.catalog = catalog;
  }

  /** Works out {@link RunResult#floor}. Off by default. */
  public Simulator floor(boolean wanted) {
    withFloor = wanted;
    return this;
  }

  /** Writes a CSV row for each job. Null, the default, writes none. */
  public Simulator jobsFile(@Nullable Path csv) {
    jobsFile = csv;
    return this;
  }

  /** Writes CSV rows for each decision. Null, the default, writes none. */
  public Simulator decisionsFile(@Nullable Path csv) {
    decisionsFile = csv;
    return this;
  }

  /**
   * Records the means of each interval of this many seconds, as {@link RunResult#timeline}. Null,
   * the default, records none unless there is a {@link #timelineFile}.
   */
  public Simulator timelineEvery(@Nullable Double seconds) {
    timelineInterval = seconds == null ? null : Time.ofSeconds(seconds);
    return this;
  }

  /**
   * Writes the timeline as CSV, by the minute unless {@link #timelineEvery} is set. Null, the
   * default, writes none.
   */
  public Simulator timelineFile(@Nullable Path csv) {
    timelineFile = csv;
    return this;
  }

  /**
   * Unless {@link #timelineEvery} is set, doubles the timeline's interval of a minute until it has
   * at most this many rows, so that no run is refused for its length.
   */
  public Simulator timelineRows(int most) {
    timelineRows = most;
    return this;
  }

  /** Records each step of the job with this id, as {@link RunResult#story}. */
  public Simulator explain(@Nullable String jobId) {
    explained = jobId;
    return this;
  }

  /**
   * If a policy fails after the job to {@link #explain} has arrived, gives its steps until then.
   */
  public Simulator onFailure(Consumer<JobStory> action) {
    storyOfFailure = action;
    return this;
  }

  public RunResult run() {
    return run(ProgressListener.NONE);
  }

  /**
   * Simulates on this thread, and reads jobs ahead on another.
   *
   * @throws BadInput for a mistake in the scenario, a trace or an option
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public RunResult run(ProgressListener listener) {
    Map<String, Path> outputs = new LinkedHashMap<>();
    outputs.computeIfAbsent("--jobs", option -> jobsFile);
    outputs.computeIfAbsent("--decisions", option -> decisionsFile);
    outputs.computeIfAbsent("--timeline", option -> timelineFile);
    outputs.forEach((option, output) -> OutputFiles.requireNotAnInput(option, output, file));
    OutputFiles.requireDistinct(outputs);
    Scenario scenario = file.scenario(catalog);
    return scenario
        .workload()
        .play(jobs -> simulate(scenario, seed -> new ReadAhead(jobs.open(seed), listener)));
  }

  private @Nullable Timeline timeline(Federation federation) {
    if (timelineInterval != null) {
      return Timeline.every(federation, timelineInterval);
    }
    if (timelineRows != null) {
      return Timeline.withinRows(federation, timelineRows);
    }
    return timelineFile == null ? null : Timeline.every(federation, Time.MINUTE);
  }

  private RunResult simulate(Scenario scenario, Workload readAhead) {
    Federation federation = scenario.federation();
    JobStory story = explained == null ? null : new JobStory(federation, explained);
    Timeline timeline = timeline(federation);
    try (TimelineFile rows =
            timelineFile == null ? null : new TimelineFile(timelineFile, federation);
        JobsFile jobs = jobsFile == null ? null : new JobsFile(jobsFile, federation);
        DecisionsFile decisions =
            decisionsFile == null ? null : new DecisionsFile(decisionsFile, federation)) {
      RunObserver observer = timeline == null ? RunObserver.NONE : timeline;
      FloorMeter meter = withFloor ? new FloorMeter(federation) : null;
      if (meter != null) {
        observer = observer.and(meter);
      }
      if (jobs != null) {
        observer = observer.and(new JobRecorder(jobs, federation));
      }
      if (decisions != null || story != null) {
        observer = observer.and(new DecisionLog(decisions, story));
      }
      Result result = new Simulation(scenario.withWorkload(readAhead), catalog, observer).run();
      if (timeline != null && rows != null) {
        timeline.forEachRow(rows::write);
      }
      return new RunResult(
          result,
          meter == null ? null : meter.floor(result),
          RunNotes.of(result, scenario),
          story,
          timeline);
    } catch (PolicyFailure failure) {
      if (story != null && story.begun()) {
        storyOfFailure.accept(story);
      }
      throw failure;
    }
  }
}
