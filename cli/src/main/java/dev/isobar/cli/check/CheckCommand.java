package dev.isobar.cli.check;

import dev.isobar.cli.PluginOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.simulator.check.PolicyCheck;
import dev.isobar.simulator.check.Violation;
import dev.isobar.study.ParallelRuns;
import dev.isobar.study.compare.PolicySpec;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Holds a policy to the properties that every built-in one keeps. */
@Command(
    name = "check",
    description = "Test a policy on random federations, with and without faults.",
    sortOptions = false)
public final class CheckCommand implements Subcommand {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "POLICY",
      description = "NAME, NAME:PARAMETER=VALUE or NAME+POWER_POLICY.")
  private String policy = "";

  @Mixin private PluginOptions plugins = new PluginOptions();

  @Option(names = "--seeds", paramLabel = "N", description = "How many federations. Default: 100.")
  private int seeds = 100;

  @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: 1.")
  private long firstSeed = 1;

  @Override
  public Integer call() {
    InvalidField.requireBetween("--seeds", seeds, 1, 1_000_000);
    PolicyCatalog catalog = plugins.catalog();
    PolicyPair pair = PolicySpec.parse(policy).in(PolicyPair.DEFAULT, catalog);
    List<Long> all = LongStream.range(0, seeds).mapToObj(index -> firstSeed + index).toList();
    List<Long> jobs = ParallelRuns.map(all, seed -> check(catalog, pair, seed));
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        "%s passes on %s random federations, with and without faults: each of %s jobs ended once,"
                .formatted(
                    Table.printable(policy),
                    NumberFormats.count(seeds),
                    NumberFormats.count(jobs.stream().mapToLong(Long::longValue).sum()))
            + " no site was overfilled, and every run repeated exactly.");
    out.flush();
    return 0;
  }

  private static long check(PolicyCatalog catalog, PolicyPair pair, long seed) {
    try {
      return PolicyCheck.check(catalog, pair, seed, false).jobs().submitted()
          + PolicyCheck.check(catalog, pair, seed, true).jobs().submitted();
    } catch (Violation violation) {
      throw new PolicyFailure(
          violation.getMessage() + "\nTo repeat only this, add --seed " + seed + " --seeds 1",
          violation.getCause() instanceof PolicyFailure failure ? failure.getCause() : null);
    }
  }
}
