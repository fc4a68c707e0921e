package dev.isobar.study.compare;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.simulator.RunObserver;
import dev.isobar.study.findings.RunSummary.Sample;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evenly spaced samples of a run of unknown length: when full, it drops every other one. */
final class TimelineSampler implements RunObserver {
  private static final int MAX_SAMPLES = 320;

  private final double capacity;
  private final long horizon;
  private final List<Sample> samples = new ArrayList<>();
  private long step = 10 * Time.MILLISECOND;

  /** A sample reads every site, so none is taken that would be dropped before {@code busyUntil}. */
  TimelineSampler(Federation federation, long busyUntil, long horizon) {
    this.horizon = horizon;
    while (Math.min(busyUntil, horizon) / step >= MAX_SAMPLES) {
      step *= 2;
    }
    capacity = federation.sites().stream().mapToDouble(Site::capacity).sum();
  }

  List<Sample> samples() {
    return List.copyOf(samples);
  }

  @Override
  public long nextSampleTime() {
    long next = step * samples.size();
    return next <= horizon ? next : Time.NEVER;
  }

  @Override
  public void sample(long time, List<@Nullable Node> nodes) {
    double watts = 0;
    double used = 0;
    long queued = 0;
    for (Node node : nodes) {
      if (node != null) {
        LoadReport load = node.load();
        watts += node.watts();
        used += (double) load.used();
        queued += load.queuedJobs();
      }
    }
    samples.add(new Sample(Time.toSeconds(time), watts, used / capacity, queued));
    if (samples.size() == MAX_SAMPLES) {
      for (int kept = 0; kept < MAX_SAMPLES / 2; kept++) {
        samples.set(kept, samples.get(2 * kept));
      }
      samples.subList(MAX_SAMPLES / 2, MAX_SAMPLES).clear();
      step *= 2;
    }
  }
}
