package dev.isobar.simulator.policies;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A scenario given as text and played once, with each job's end and each site's load over time. */
final class PlayedScenario implements RunObserver {
  private static final long SAMPLE_INTERVAL = 10 * Time.SECOND;

  /** Later loads are not kept, so that a test may run for a year. */
  private static final long SAMPLED = 3 * Time.HOUR;

  private final Federation federation;
  private final Map<String, JobStatus> jobs = new HashMap<>();
  private final Map<Long, List<LoadReport>> loads = new HashMap<>();
  private final List<Decision> decisions = new ArrayList<>();
  private final Result result;
  private long sampleAt;

  private PlayedScenario(Scenario scenario) {
    federation = scenario.federation();
    result = new Simulation(scenario, PolicyCatalog.installed(), this).run();
  }

  /** The arguments fill the text's {@code %s}. */
  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not on the class path.
  static PlayedScenario of(String yaml, Object... arguments) {
    return new PlayedScenario(scenario(yaml.formatted(arguments)));
  }

  static Scenario scenario(String yaml) {
    return ScenarioFile.parse(yaml, Path.of("")).scenario(PolicyCatalog.installed());
  }

  Result result() {
    return result;
  }

  /** Where a job ended. */
  String site(String id) {
    return federation.placeName(jobs.get(id).site());
  }

  List<Long> completedBySite() {
    return result.sites().stream().map(Result.SiteResult::completed).toList();
  }

  /** The load at a multiple of ten seconds. */
  LoadReport load(String site, long seconds) {
    return loads.get(seconds * Time.SECOND).get(federation.indexOf(site));
  }

  int awake(String site, long seconds) {
    return load(site, seconds).awakeServers();
  }

  List<Decision> decisions() {
    return decisions;
  }

  @Override
  public void changed(JobRecord job) {
    jobs.put(job.status().job().id(), job.status());
  }

  @Override
  public boolean wantsDecisions() {
    return true;
  }

  @Override
  public void decided(Decision decision, IntFunction<@Nullable LoadReport> truth) {
    decisions.add(decision);
  }

  @Override
  public long nextSampleTime() {
    return sampleAt <= SAMPLED ? sampleAt : Time.NEVER;
  }

  @Override
  public void sample(long time, List<@Nullable Node> nodes) {
    loads.put(time, nodes.stream().map(node -> node == null ? null : node.load()).toList());
    sampleAt = time + SAMPLE_INTERVAL;
  }
}
