package dev.isobar.study.size;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.HourlyBlocking;
import dev.isobar.scenario.Fault;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import java.util.ArrayList;
import java.util.List;

/** Crashes a site amid the peak hour, to see what the moment of its loss costs. */
final class PeakCrash {
  private final Scenario twoHours;
  private final PolicyCatalog catalog;

  /** Keeps an hour on either side of the crash, moved so that the crash comes at 1h. */
  PeakCrash(Scenario scenario, PolicyCatalog catalog, long peakHour) {
    List<Job> around = between(scenario, (peakHour - 1) * Time.HOUR, (peakHour + 2) * Time.HOUR);
    List<Job> peak = around.stream().filter(job -> job.arrival() / Time.HOUR == peakHour).toList();
    long crash = peak.isEmpty() ? peakHour * Time.HOUR : peak.get(peak.size() / 2).arrival();
    List<Job> moved =
        around.stream()
            .filter(job -> Math.abs(job.arrival() - crash) < Time.HOUR)
            .map(job -> job.withArrival(job.arrival() - crash + Time.HOUR))
            .toList();
    Federation federation = scenario.federation();
    this.catalog = catalog;
    this.twoHours =
        scenario
            .withWorkload(Workload.of(moved))
            .withFederation(
                new Federation(
                    federation.sites(),
                    federation.network(),
                    federation.rules().withMeasure(Span.WHOLE_RUN)));
  }

  Sizing.CrashLosses of(List<Integer> servers, int site) {
    Fault.Crash crash = new Fault.Crash(List.of(Address.node(site), Address.balancer(site)));
    SizingTrial.Played played =
        new SizingTrial(servers, SizingTrial.NO_SITE)
            .play(twoHours.withFaults(List.of(Fault.once(crash, Time.HOUR, Time.HOUR))), catalog);
    List<HourlyBlocking.Hour> next =
        played.hours().stream().filter(hour -> hour.hour() == 1).toList();
    long offered = next.stream().mapToLong(HourlyBlocking.Hour::offered).sum();
    long blocked = next.stream().mapToLong(HourlyBlocking.Hour::blocked).sum();
    return new Sizing.CrashLosses(
        played.result().jobs().dropped(), (double) blocked / Math.max(1, offered));
  }

  private static List<Job> between(Scenario scenario, long from, long to) {
    List<Job> kept = new ArrayList<>();
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      for (Job job = jobs.next(); job != null && job.arrival() < to; job = jobs.next()) {
        if (job.arrival() >= from) {
          kept.add(job);
        }
      }
    }
    return kept;
  }
}
