package dev.isobar.bridge;

import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.simulator.run.RunResult;
import dev.isobar.simulator.run.Simulator;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One run, which writes its rows to the files that are named. */
record SimulateRequest(
    ScenarioRequest scenario,
    @Nullable String jobsFile,
    @Nullable String timelineFile,
    @Nullable String every,
    boolean floor) {
  private static final int TIMELINE_ROWS = 100_000;

  RunResult run() {
    Simulator simulator =
        new Simulator(scenario.file(), scenario.catalog())
            .floor(floor)
            .jobsFile(jobsFile == null ? null : Path.of(jobsFile));
    if (timelineFile != null) {
      simulator
          .timelineFile(Path.of(timelineFile))
          .timelineRows(TIMELINE_ROWS)
          .timelineEvery(every == null ? null : Time.toSeconds(TimeText.parse("every", every)));
    }
    return simulator.run();
  }
}
