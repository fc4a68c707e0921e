package dev.isobar.study.compare;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.study.ParallelRuns;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Question;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs policies on the same workloads and ranks them, as {@code isobar compare} does. */
public final class Comparison {
  public static final int DEFAULT_SEEDS = 5;

  private static final int MAX_RUNS = 100_000;

  private final StudiedScenario scenario;
  private final PolicyCatalog catalog;
  private final List<Sweep> sweeps = new ArrayList<>();
  private List<String> policies = List.of();
  private List<String> powerPolicies = List.of();
  private int seeds = DEFAULT_SEEDS;
  private int threads = ParallelRuns.allThreads();
  private List<Goal> goals = List.of();
  private @Nullable Metric rankBy;
  private @Nullable String baseline;

  public Comparison(ScenarioFile file, PolicyCatalog catalog) {
    this(new StudiedScenario.Written(file), catalog);
  }

  /** For a scenario that has no file. Only its policies' parameters can be swept. */
  public Comparison(Scenario scenario, PolicyCatalog catalog) {
    this(new StudiedScenario.Built(scenario), catalog);
  }

  private Comparison(StudiedScenario scenario, PolicyCatalog catalog) {
    this.scenario = scenario;
    this.catalog = catalog;
  }

  /** Each is written as a {@link PolicySpec}. With none, the scenario's policy runs. */
  public Comparison policies(String... specs) {
    policies = List.of(specs);
    return this;
  }

  /** Pairs each policy that names no power policy with each of these. */
  public Comparison powerPolicies(String... specs) {
    powerPolicies = List.of(specs);
    return this;
  }

  /** How many runs each policy gets, each with the next seed. */
  public Comparison seeds(int count) {
    InvalidField.requireBetween("--seeds", count, 1, MAX_RUNS);
    seeds = count;
    return this;
  }

  /** How many runs may be under way at once. The default is one for each core. */
  public Comparison threads(int limit) {
    InvalidField.require(limit >= 1, "threads", "must be at least 1");
    threads = limit;
    return this;
  }

  /** Adds a sweep, such as {@code sites.eu.servers=10,20}. Every combination of values is run. */
  public Comparison sweep(String pathAndValues) {
    sweeps.add(Sweep.parse(pathAndValues));
    return this;
  }

  /** What an entry must meet to be best, such as {@code batch-wait<=30s} and {@code lost<=0.5%}. */
  public Comparison goals(String... texts) {
    goals = Stream.of(texts).map(Goal::parse).toList();
    return this;
  }

  /** Null, the default, chooses by the workload. */
  public Comparison rankBy(@Nullable Metric metric) {
    rankBy = metric;
    return this;
  }

  /** The label of the policy to take differences from. Null, the default, takes the best. */
  public Comparison baseline(@Nullable String label) {
    baseline = label;
    return this;
  }

  /** Sets the figure to rank by, the goals and the baseline at once. */
  public Comparison question(Question question) {
    goals = question.goals();
    return rankBy(question.rankBy()).baseline(question.baseline());
  }

  public Findings run() {
    return run(ProgressListener.NONE);
  }

  /**
   * Runs the study, and writes no file.
   *
   * @throws BadInput for a mistake in the scenario, a trace or an option
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public Findings run(ProgressListener listener) {
    StudyPlan plan = plan();
    return plan.rank(plan.run(listener));
  }

  /** Checks every setting and reads its workload through once, but simulates nothing. */
  public StudyPlan plan() {
    List<PolicySpec> entries =
        PolicySpec.crossed(
            policies.isEmpty()
                ? List.of(scenario.at(new SweepPoint(Map.of())).policies().policy().name())
                : policies,
            powerPolicies);
    double runs =
        sweeps.stream()
            .mapToDouble(sweep -> sweep.values().size())
            .reduce((double) seeds * entries.size(), (a, b) -> a * b);
    if (runs > MAX_RUNS) {
      throw new BadInput(
          "that makes %s runs, and a study may have %s"
              .formatted(NumberFormats.plain(runs), NumberFormats.count(MAX_RUNS)));
    }
    return new StudyPlan(
        new StudyPlan.Request(
            scenario,
            entries,
            Sweep.combinations(sweeps),
            seeds,
            threads,
            new Question(rankBy, goals, baseline)),
        catalog);
  }
}
