package dev.isobar.cli.compare;

import static java.util.stream.Collectors.joining;

import dev.isobar.cli.Subcommand;
import dev.isobar.cli.compare.findings.Round;
import dev.isobar.cli.compare.findings.Study;
import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  private static final int MAX_NAMED = 10;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "The --out folders of the shards.")
  private List<Path> folders = new ArrayList<>();

  @Mixin private ReportOptions report = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    List<RoundStore> stores = stores();
    Study study = stores.get(0).study();
    List<Round> rounds = new ArrayList<>();
    List<Integer> missing = new ArrayList<>();
    for (int number = 0; number < study.rounds(); number++) {
      Optional<Round> round = load(stores, number);
      if (round.isPresent()) {
        rounds.add(round.get());
      } else {
        missing.add(number);
      }
    }
    if (!missing.isEmpty()) {
      throw new BadInput(
          "%s of the %s rounds are missing or damaged, first %s. Of N shards, run shard (round modulo N) again."
              .formatted(
                  missing.size(), study.rounds(), missing.stream().limit(MAX_NAMED).toList()));
    }
    report.check(study);
    report.publish(study, rounds, spec.commandLine());
    return 0;
  }

  private List<RoundStore> stores() throws IOException {
    List<RoundStore> stores = new ArrayList<>();
    for (Path folder : folders) {
      stores.addAll(RoundStore.find(folder));
    }
    if (stores.isEmpty()) {
      throw new BadInput("found no shard of a comparison in " + folders);
    }
    if (stores.stream().map(store -> store.study().fingerprint()).distinct().count() > 1) {
      throw new BadInput(
          "these are shards of different studies, made from other options, files or builds; name"
              + " only the folders of one: "
              + stores.stream().map(store -> store.folder().toString()).collect(joining(", ")));
    }
    return stores;
  }

  private static Optional<Round> load(List<RoundStore> stores, int number) {
    return stores.stream().flatMap(store -> store.load(number).stream()).findFirst();
  }
}
