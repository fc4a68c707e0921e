package dev.isobar.study.papers;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.run.Interruption;
import dev.isobar.study.ParallelRuns;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs the packaged scenarios once for each seed. Runs of the same seed can be paired. */
final class ExperimentRunner {
  static final String FOLDER = "scenarios/papers/";
  static final PolicyCatalog CATALOG = PolicyCatalog.installed();

  private final int seeds;
  private final IntConsumer progress;
  private int done;

  ExperimentRunner(int seeds, IntConsumer progress) {
    this.seeds = seeds;
    this.progress = progress;
  }

  static ScenarioFile file(String name) {
    try (InputStream text =
        requireNonNull(ExperimentRunner.class.getResourceAsStream("/" + FOLDER + name), name)) {
      return ScenarioFile.parse(
          new String(text.readAllBytes(), StandardCharsets.UTF_8), Path.of(FOLDER));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int seeds() {
    return seeds;
  }

  List<Result> results(ScenarioFile file) {
    return runs(file, scenario -> Simulation.run(scenario, CATALOG));
  }

  <T> List<T> runs(ScenarioFile file, Function<Scenario, T> run) {
    List<T> outcomes = new ArrayList<>();
    ParallelRuns.<Integer, T>each(
        IntStream.rangeClosed(1, seeds).boxed().toList(),
        seed -> run.apply(seeded(file, seed)),
        outcome -> {
          outcomes.add(outcome);
          progress.accept(++done);
        });
    return outcomes;
  }

  /** Sites that are drawn at random have a seed of their own. */
  private static Scenario seeded(ScenarioFile file, int seed) {
    return Interruption.checked(
        file.with("sites.*.seed", Integer.toString(seed)).scenario(CATALOG).withSeed(seed));
  }
}
