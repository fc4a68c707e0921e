package dev.isobar.simulator.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.core.model.Forecast;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader should know before trusting a result.
 *
 * @param traceRows rows of data in the traces
 * @param skipped the rows that gave no job, by reason
 * @param recordedWaitSeconds null unless a log says how long its jobs waited
 */
public record RunNotes(
    long traceRows,
    Map<String, Long> skipped,
    List<String> assumptions,
    List<String> warnings,
    @JsonInclude(JsonInclude.Include.NON_NULL)
        WorkloadNotes.@Nullable RecordedWaits recordedWaitSeconds) {
  /** On time-shared sites nothing queues, and too little room shows as slowdown. */
  private static final double CROWDED_SLOWDOWN = 1.5;

  public RunNotes(
      long traceRows, Map<String, Long> skipped, List<String> assumptions, List<String> warnings) {
    this(traceRows, skipped, assumptions, warnings, null);
  }

  /** The notes of a simulation, with what its policies could know ahead. */
  public static RunNotes of(Result result, Scenario scenario) {
    RunNotes notes = of(result, scenario.workload().notes());
    if (!scenario.federation().tariffsVary()) {
      return notes;
    }
    Forecast forecast = scenario.federation().rules().forecast();
    List<String> assumptions = new ArrayList<>(notes.assumptions());
    assumptions.add(
        "Policies could read a forecast of carbon and prices "
            + NumberFormats.plain((double) forecast.horizon() / Time.HOUR)
            + " hours ahead, with an error of "
            + NumberFormats.plain(100 * forecast.error())
            + "%.");
    return new RunNotes(
        notes.traceRows(),
        notes.skipped(),
        assumptions,
        notes.warnings(),
        notes.recordedWaitSeconds());
  }

  public static RunNotes of(Result result, WorkloadNotes workload) {
    List<String> assumptions = new ArrayList<>(workload.assumptions());
    List<String> warnings = new ArrayList<>(workload.warnings());
    assumptions.addAll(workload.repeats(result.makespanSeconds()));
    if (result.jobs().submitted() == 0) {
      warnings.add("No job arrived within the measured span.");
    } else if (result.jobs().completed() > 0
        && result.calls().queuedShare() + result.batch().queuedShare() == 0
        && result.meanBoundedSlowdown() < CROWDED_SLOWDOWN) {
      assumptions.add(
          "Nothing queued: every job found room at once, so this load says little about waiting.");
    }
    if (result.jobs().unfinished() > 0) {
      warnings.add(
          NumberFormats.count(result.jobs().unfinished())
              + " jobs had not ended when the run did.");
    }
    return new RunNotes(
        workload.rows(), workload.skipped(), assumptions, warnings, workload.recordedWaits());
  }

  /** All of it, for a report. */
  public List<String> sentences() {
    return Stream.concat(cautions().stream(), assumptions.stream()).toList();
  }

  /** The warnings, and a sentence for each reason to skip rows. */
  public List<String> cautions() {
    return Stream.concat(
            warnings.stream(),
            skipped.entrySet().stream()
                .map(
                    skip ->
                        "Skipped "
                            + NumberFormats.count(skip.getValue())
                            + " of "
                            + NumberFormats.count(traceRows)
                            + " rows: "
                            + skip.getKey()
                            + "."))
        .toList();
  }
}
