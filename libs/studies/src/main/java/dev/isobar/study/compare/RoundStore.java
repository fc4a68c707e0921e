package dev.isobar.study.compare;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.isobar.core.model.BadInput;
import dev.isobar.study.OutputFolders;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.Study;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.SerializationFeature;

/**
 * The finished rounds of one study, a file each, under {@code OUT/parts/FINGERPRINT}. A file
 * appears whole or not at all, so shards may share the folder and be killed at any time.
 */
public record RoundStore(Path folder, Study study) {
  private static final String STUDY_FILE = "study.json";
  private static final String QUESTION_FILE = "question.json";

  /** A downloaded shard's own folder, then parts, a fingerprint and the file. */
  private static final int MAX_DEPTH = 4;

  public static RoundStore create(Path out, Study study) {
    RoundStore store = new RoundStore(out.resolve("parts").resolve(study.fingerprint()), study);
    OutputFolders.create(store.folder);
    store.write(STUDY_FILE, study);
    return store;
  }

  /** The stores in or below a folder. */
  static List<RoundStore> find(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new BadInput(root + " is not a folder");
    }
    try (Stream<Path> files = Files.walk(root, MAX_DEPTH, FOLLOW_LINKS)) {
      return files
          .filter(file -> file.endsWith(STUDY_FILE))
          .sorted()
          .flatMap(
              file ->
                  read(file, Study.class)
                      .map(study -> new RoundStore(file.resolveSibling(""), study))
                      .stream())
          .toList();
    }
  }

  void save(int number, Round round) {
    write(name(number), round);
  }

  void save(Question question) {
    write(QUESTION_FILE, question);
  }

  /** What the last run that saved rounds here was asked. */
  Optional<Question> question() {
    return read(folder.resolve(QUESTION_FILE), Question.class);
  }

  Optional<Round> load(int number) {
    return read(folder.resolve(name(number)), Round.class);
  }

  /** Removes the saved rounds, once the report has been written. */
  public void delete() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
    Path parts = folder.resolveSibling("");
    try (Stream<Path> otherStudies = Files.list(parts)) {
      if (otherStudies.findAny().isEmpty()) {
        Files.delete(parts);
      }
    }
  }

  private static String name(int number) {
    return "round-" + number + ".json";
  }

  private void write(String name, Object value) {
    Path draft = folder.resolve(UUID.randomUUID() + ".draft");
    try {
      Files.write(
          draft,
          Json.mapper()
              .writer()
              .without(SerializationFeature.INDENT_OUTPUT)
              .writeValueAsBytes(value));
      Files.move(draft, folder.resolve(name), ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write in " + folder + ": " + e.getMessage(), e);
    }
  }

  /** A file cut short, by a power failure or a broken copy, counts as missing. */
  private static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      return Files.exists(file)
          ? Optional.ofNullable(Json.mapper().readValue(file, type))
          : Optional.empty();
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }
}
