package dev.isobar.cli.compare;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.ScenarioOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.study.compare.Comparison;
import dev.isobar.study.compare.RoundStore;
import dev.isobar.study.compare.Shard;
import dev.isobar.study.compare.StudyPlan;
import dev.isobar.study.findings.Round;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Many runs, confidence intervals and a report. */
@Command(
    name = "compare",
    description = "Run policies on the same workloads, rank them, and write a report.",
    sortOptions = false)
public final class CompareCommand implements Subcommand {
  /** What {@code --json} prints for a shard. */
  public record ShardDone(String shard, int rounds, int roundsInStudy, String folder) {}

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--policies",
      paramLabel = "P",
      split = ",",
      description =
          "Each is NAME, NAME+POWER_POLICY or LABEL=NAME:PARAMETER=VALUE. Default: the scenario's.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--power-policies",
      paramLabel = "P",
      split = ",",
      description = "Pair each policy that names no power policy with each of these.")
  private List<String> powerPolicies = new ArrayList<>();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "How many runs each policy gets, each with the next seed. Default: 5.")
  private int seeds = Comparison.DEFAULT_SEEDS;

  @Option(
      names = "--sweep",
      paramLabel = "PATH=V,V",
      description = "Repeat it all for each value, such as sites.eu.servers=10,20. Repeatable.")
  private List<String> sweeps = new ArrayList<>();

  @Option(names = "--whole-trace", hidden = true)
  @SuppressWarnings("UnusedVariable") // A released option, which asks for what every run does.
  private boolean wholeTrace;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only one of N shares, for `isobar merge` to join.")
  private @Nullable String shard;

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    Shard share = shard == null ? Shard.WHOLE : Shard.parse(shard);
    StudyPlan plan = comparison().plan();
    report.folder().prepare();
    RoundStore store = RoundStore.create(report.out(), plan.study());
    List<Round> rounds;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      rounds = plan.run(store, share, bar);
    }
    if (shard == null) {
      report.publish(plan.rank(rounds), spec.commandLine());
      store.delete();
    } else {
      print(
          new ShardDone(
              share.toString(), rounds.size(), plan.study().rounds(), store.folder().toString()));
    }
    return 0;
  }

  private Comparison comparison() {
    Comparison comparison =
        new Comparison(scenario.file(), scenario.plugins().catalog())
            .policies(policies.toArray(String[]::new))
            .powerPolicies(powerPolicies.toArray(String[]::new))
            .seeds(seeds)
            .question(report.question());
    sweeps.forEach(comparison::sweep);
    return comparison;
  }

  private void print(ShardDone done) {
    PrintWriter out = spec.commandLine().getOut();
    if (report.json()) {
      Json.print(out, done);
    } else {
      out.println(
          "Shard %s has %s of the %s rounds in %s. When all shards have ended: isobar merge %s"
              .formatted(
                  done.shard(), done.rounds(), done.roundsInStudy(), done.folder(), report.out()));
      out.flush();
    }
  }
}
