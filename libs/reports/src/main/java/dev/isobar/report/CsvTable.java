package dev.isobar.report;

import dev.isobar.core.model.Labels;
import java.util.List;

/** The CSV files of a report, and the columns that follow the swept values in each. */
enum CsvTable {
  /** Then come the figures and the counters. */
  RUNS("label,scenario,version,policy,powerPolicy,replication,seed,meteredSeconds,offeredLoad"),
  SUMMARY("label,metric,mean,low,high,runs"),
  DIFFERENCES("label,minus,metric,mean,low,high,runs,verdict"),
  SITES("label,replication,site,completed,utilization,energyJoules,carbonGrams,electricityCost"),
  TIMELINE("label,seconds,watts,busyShare,queuedJobs");

  private final String heading;

  CsvTable(String heading) {
    this.heading = heading;
  }

  String file() {
    return Labels.of(this) + ".csv";
  }

  String heading() {
    return heading;
  }

  List<String> columns() {
    return List.of(heading.split(",", -1));
  }
}
