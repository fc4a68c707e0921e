package dev.isobar.cli.compare;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.ScenarioOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.cli.compare.findings.Round;
import dev.isobar.cli.stats.AllCores;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.text.Json;
import dev.isobar.text.NumberFormats;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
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

  private record Turn(int number, RoundRunner round, int contender) {}

  private static final int MAX_RUNS = 100_000;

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
      description = "How many workloads: seeds, or windows of a fixed trace. Default: 5.")
  private int seeds = 5;

  @Option(
      names = "--sweep",
      paramLabel = "PATH=V,V",
      description = "Repeat it all for each value, such as sites.eu.servers=10,20. Repeatable.")
  private List<String> sweeps = new ArrayList<>();

  @Option(names = "--whole-trace", description = "Measure all of a fixed trace in every run.")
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
    Plan plan = new Plan(request(), scenario.plugins().catalog());
    report.check(plan.study());
    RoundStore store = RoundStore.create(report.out(), plan.study());
    List<Round> rounds = play(plan, store, share);
    if (shard == null) {
      report.publish(plan.study(), rounds, spec.commandLine());
      store.delete();
    } else {
      print(
          new ShardDone(
              share.toString(), rounds.size(), plan.study().rounds(), store.folder().toString()));
    }
    return 0;
  }

  private Plan.Request request() {
    InvalidField.requireBetween("--seeds", seeds, 1, MAX_RUNS);
    ScenarioFile file = scenario.file();
    List<Contender> contenders =
        Contender.crossed(
            policies.isEmpty() ? List.of(file.scenario().policies().policy().name()) : policies,
            powerPolicies);
    List<Sweep> parsed = sweeps.stream().map(Sweep::parse).toList();
    double runs =
        parsed.stream()
            .mapToDouble(sweep -> sweep.values().size())
            .reduce((double) seeds * contenders.size(), (a, b) -> a * b);
    if (runs > MAX_RUNS) {
      throw new BadInput(
          "that makes %s runs, and a study may have %s"
              .formatted(NumberFormats.plain(runs), NumberFormats.count(MAX_RUNS)));
    }
    return new Plan.Request(
        file, contenders, Sweep.combinations(parsed), seeds, wholeTrace, scenario.plugins().jars());
  }

  /** The shard's rounds in order: those found in the store, and the rest played and saved. */
  private List<Round> play(Plan plan, RoundStore store, Shard share) {
    Map<Integer, Round> done = new ConcurrentSkipListMap<>();
    List<Turn> turns = new ArrayList<>();
    int contenders = plan.study().contenders().size();
    for (int number : IntStream.range(0, plan.study().rounds()).filter(share::has).toArray()) {
      Round saved = plan.resumable() ? store.load(number).orElse(null) : null;
      if (saved != null) {
        done.put(number, saved);
      } else {
        RoundRunner round = plan.round(number);
        IntStream.range(0, contenders).forEach(index -> turns.add(new Turn(number, round, index)));
      }
    }
    PrintWriter err = spec.commandLine().getErr();
    if (!done.isEmpty()) {
      err.println(
          "Resuming: %s runs are done, and %s remain."
              .formatted(done.size() * contenders, turns.size()));
    }
    AtomicInteger played = new AtomicInteger();
    try (ProgressBar bar = new ProgressBar(err)) {
      AllCores.map(
          turns,
          turn -> {
            turn.round()
                .play(turn.contender())
                .ifPresent(
                    round -> {
                      store.save(turn.number(), round);
                      done.put(turn.number(), round);
                    });
            int count = played.incrementAndGet();
            bar.show((double) count / turns.size(), count + " of " + turns.size() + " runs");
            return count;
          });
    }
    return List.copyOf(done.values());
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
