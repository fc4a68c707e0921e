package dev.isobar.study.compare;

import static java.util.stream.Collectors.joining;

import dev.isobar.core.model.BadInput;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * All the rounds of a study, in order, from the folders in which its shards saved them.
 *
 * @param question what the shards were asked
 */
public record MergedShards(Study study, List<Round> rounds, Question question) {
  private static final int MAX_NAMED = 10;

  public static MergedShards read(List<Path> folders) throws IOException {
    List<RoundStore> stores = stores(folders);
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
    Question question = new Question(null, List.of(), null);
    for (RoundStore store : stores) {
      question = store.question().map(question::orElse).orElse(question);
    }
    return new MergedShards(study, rounds, question);
  }

  private static List<RoundStore> stores(List<Path> folders) throws IOException {
    List<RoundStore> stores = new ArrayList<>();
    for (Path folder : folders) {
      stores.addAll(RoundStore.find(folder));
    }
    if (stores.isEmpty()) {
      throw new BadInput("found no shard of a comparison by this version of Isobar in " + folders);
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
