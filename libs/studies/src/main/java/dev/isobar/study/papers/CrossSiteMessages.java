package dev.isobar.study.papers;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The messages of one window that cross sites, where jobs started and where they ended. It is
 * worked out from the broker's records, not from the policy's own sums.
 *
 * @param sites where each job ended, in order of arrival
 */
record CrossSiteMessages(double before, double after, int moves, List<Integer> sites) {
  /** The length of the policy's window in every scenario that this measures. */
  static final int WINDOW_SECONDS = 100;

  static CrossSiteMessages measure(Scenario scenario) {
    Map<String, JobStatus> jobs = new LinkedHashMap<>();
    RunObserver observer =
        new RunObserver() {
          @Override
          public void changed(JobRecord job) {
            JobStatus status = job.status();
            jobs.put(status.job().id(), status);
          }
        };
    new Simulation(scenario, ExperimentRunner.CATALOG, observer).run();
    double before = 0;
    double after = 0;
    int moves = 0;
    for (JobStatus job : jobs.values()) {
      moves += job.site() == job.home() ? 0 : 1;
      for (Map.Entry<String, Double> talk : job.job().options().talksTo().entrySet()) {
        JobStatus partner = requireNonNull(jobs.get(talk.getKey()));
        before += partner.home() == job.home() ? 0 : talk.getValue() * WINDOW_SECONDS;
        after += partner.site() == job.site() ? 0 : talk.getValue() * WINDOW_SECONDS;
      }
    }
    return new CrossSiteMessages(
        rounded(before),
        rounded(after),
        moves,
        jobs.values().stream().map(JobStatus::site).toList());
  }

  double cost(double moveCost) {
    return after + moves * moveCost;
  }

  double percentFewer() {
    return 100 * (1 - after / before);
  }

  /** Counts are rates times a time, so whole ones come back a rounding error off. */
  private static double rounded(double messages) {
    return Math.rint(messages * 1e6) / 1e6;
  }
}
