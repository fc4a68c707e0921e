package dev.isobar.bridge;

import dev.isobar.core.model.Labels;
import dev.isobar.report.JsonReport;
import dev.isobar.report.ReportFolder;
import dev.isobar.study.compare.Comparison;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A comparison with the options of {@code compare}, which writes its report to {@code out}. */
record CompareRequest(
    ScenarioRequest scenario,
    List<String> policies,
    List<String> powerPolicies,
    @Nullable Integer seeds,
    List<String> sweeps,
    List<String> goals,
    @Nullable String rank,
    @Nullable String baseline,
    String out) {

  JsonReport run() throws IOException {
    Comparison comparison =
        new Comparison(scenario.file(), scenario.catalog())
            .policies(policies.toArray(String[]::new))
            .powerPolicies(powerPolicies.toArray(String[]::new))
            .seeds(seeds == null ? Comparison.DEFAULT_SEEDS : seeds)
            .goals(goals.toArray(String[]::new))
            .rankBy(rank == null ? null : Labels.parse(Metric.class, "--rank", rank))
            .baseline(baseline);
    sweeps.forEach(comparison::sweep);
    ReportFolder folder = new ReportFolder(Path.of(out));
    folder.prepare();
    Findings findings = comparison.run();
    folder.write(findings);
    return JsonReport.of(findings);
  }
}
