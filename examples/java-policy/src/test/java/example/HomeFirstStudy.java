package example;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.result.Result;
import dev.isobar.report.ReportFolder;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.run.Simulator;
import dev.isobar.study.compare.Comparison;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.size.Sizer;
import dev.isobar.study.size.Sizing;
import dev.isobar.text.Unit;
import java.io.IOException;
import java.nio.file.Path;

/** Simulates a federation, compares policies on it, and sizes it. */
public final class HomeFirstStudy {
  private static final String SCENARIO =
      """
      name: two-sites
      sites:
        - {name: eu, servers: 2, coresPerProcessor: 2}
        - {name: us, servers: 2, coresPerProcessor: 2}
      workload:
        - generate: {kind: voip, origin: eu, cores: 0.1, count: 2000, ratePerSecond: 0.3,
                     duration: {distribution: exponential, mean: 3m}}
      """;

  private HomeFirstStudy() {}

  public static void main(String[] arguments) throws IOException {
    PolicyCatalog catalog = PolicyCatalog.installed(); // With home-first, from the class path.
    ScenarioFile file = ScenarioFile.parse(SCENARIO, Path.of(""));

    Result result = new Simulator(file, catalog).run().result();
    System.out.println("Blocked today: " + Unit.SHARE.format(result.calls().blockedShare()));

    Findings findings =
        new Comparison(file, catalog)
            .policies("local", "home-first")
            .goals("lost<=1%")
            .rankBy(Metric.ENERGY)
            .run(progress -> System.err.println(progress.text()));
    System.out.println(findings.conclusions().get(0));
    System.out.println("Report: " + new ReportFolder(Path.of(arguments[0])).write(findings));

    Sizing sizing = new Sizer(file.with("policy", "home-first"), catalog, 0.01).seeds(4).run();
    System.out.println("Servers for 1% blocking: " + sizing.servers());
  }
}
