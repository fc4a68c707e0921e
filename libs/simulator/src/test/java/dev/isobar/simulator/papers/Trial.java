package dev.isobar.simulator.papers;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A finished run of a scenario written in YAML, with the last that the broker knew of each job. */
record Trial(Scenario scenario, Result result, Map<String, JobStatus> jobs) {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();

  /** Each change is {@code path=value}. */
  static Trial of(String yaml, String... changes) {
    ScenarioFile file = ScenarioFile.parse(yaml, Path.of("."));
    for (String change : changes) {
      int equals = change.indexOf('=');
      file = file.with(change.substring(0, equals), change.substring(equals + 1));
    }
    Scenario scenario = file.scenario(CATALOG);
    Map<String, JobStatus> jobs = new LinkedHashMap<>();
    RunObserver observer =
        new RunObserver() {
          @Override
          public void changed(JobRecord job) {
            jobs.put(job.status().job().id(), job.status());
          }
        };
    return new Trial(scenario, new Simulation(scenario, CATALOG, observer).run(), jobs);
  }

  /** Where each job ended, in order of arrival. */
  List<String> sites() {
    return jobs.values().stream().map(job -> scenario.federation().placeName(job.site())).toList();
  }

  List<Long> completedBySite() {
    return result.sites().stream().map(Result.SiteResult::completed).toList();
  }

  double count(String counter) {
    return result.counters().getOrDefault(counter, 0.0);
  }
}
