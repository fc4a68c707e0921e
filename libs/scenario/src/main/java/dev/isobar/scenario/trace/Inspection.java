package dev.isobar.scenario.trace;

import dev.isobar.scenario.WorkloadNotes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a trace holds, as a run would read it.
 *
 * @param skipped the rows that gave no job, by reason
 * @param maxCores a decimal, so that a whole number of cores is printed as one
 * @param spanSeconds from the first arrival to the last
 * @param dependencies how many times a job waits for another
 * @param dataMegabytes what its jobs read from their homes
 * @param origins the number of jobs from each origin or partition
 */
public record Inspection(
    String format,
    long rows,
    long jobs,
    Map<String, Long> skipped,
    double coreSeconds,
    BigDecimal maxCores,
    double meanDurationSeconds,
    double spanSeconds,
    double gpuSeconds,
    long dependencies,
    double handedOverMegabytes,
    double dataMegabytes,
    Map<String, Long> origins,
    List<String> assumptions,
    List<String> warnings) {

  public static Inspection of(TimedTrace timed) {
    Demand demand = Demand.of(timed);
    Demand.Work total = demand.total();
    TraceFormat format = timed.trace().format();
    WorkloadNotes notes = demand.notes();
    List<String> warnings = new ArrayList<>(notes.warnings());
    if (format.holdsCounts() && total.jobSeconds() == 0) {
      warnings.add("Counts have no durations, so a scenario must set a duration for this trace.");
    }
    Map<String, Long> origins = new LinkedHashMap<>();
    demand.origins().forEach((origin, work) -> origins.put(origin, work.jobs()));
    BigDecimal cores = BigDecimal.valueOf(total.maxCores()).stripTrailingZeros();
    return new Inspection(
        format.name(),
        notes.rows(),
        total.jobs(),
        notes.skipped(),
        total.coreSeconds(),
        cores.setScale(Math.max(0, cores.scale())),
        total.jobSeconds() / Math.max(1, total.jobs()),
        demand.seconds(),
        total.gpuSeconds(),
        total.dependencies(),
        total.handedOver(),
        total.data(),
        origins,
        notes.assumptions(),
        warnings);
  }
}
