package dev.isobar.cli.compare;

import dev.isobar.cli.Subcommand;
import dev.isobar.study.compare.MergedShards;
import dev.isobar.study.findings.Findings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Joins the shards of a comparison. */
@Command(
    name = "merge",
    description = "Join the shards of `compare --shard` into the report of one machine.",
    sortOptions = false)
public final class MergeCommand implements Subcommand {

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "The --out folders of the shards.")
  private List<Path> folders = new ArrayList<>();

  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    MergedShards merged = MergedShards.read(folders);
    report.publish(
        Findings.of(merged.study(), merged.rounds(), report.question().orElse(merged.question())),
        spec.commandLine());
    return 0;
  }
}
