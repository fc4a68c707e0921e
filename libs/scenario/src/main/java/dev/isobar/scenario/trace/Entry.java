package dev.isobar.scenario.trace;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * A job as a trace has it, before it is put on the scenario's clock and sites.
 *
 * @param line where it stands, or 0
 * @param time its arrival on the trace's own clock
 * @param id null if the trace numbers no jobs
 * @param origin the trace's name for its home, or null
 * @param recordedWait how long the log says that it waited, or {@link Time#UNSET}
 * @param job its other fields
 */
record Entry(
    long line,
    long time,
    @Nullable String id,
    @Nullable String origin,
    long recordedWait,
    Job job) {
  static Entry of(
      long line, long time, @Nullable String id, @Nullable String origin, Job.Builder job) {
    return new Entry(line, time, id, origin, Time.UNSET, job.build(id == null ? "unnumbered" : id));
  }

  Entry withRecordedWait(long wait) {
    return wait < 0 ? this : new Entry(line, time, id, origin, wait, job);
  }

  Entry at(long other) {
    return new Entry(line, other, id, origin, recordedWait, job);
  }

  double coreSeconds() {
    return Cores.toCores(job.cores()) * Time.toSeconds(job.duration());
  }
}
