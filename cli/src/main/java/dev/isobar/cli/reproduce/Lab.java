package dev.isobar.cli.reproduce;

import static java.util.Objects.requireNonNull;

import dev.isobar.cli.stats.AllCores;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs the packaged scenarios once for each seed. Runs of the same seed can be paired. */
final class Lab {
  static final String FOLDER = "scenarios/papers/";
  static final PolicyCatalog CATALOG = PolicyCatalog.installed();

  private final int seeds;
  private final IntConsumer progress;
  private final AtomicInteger done = new AtomicInteger();

  Lab(int seeds, IntConsumer progress) {
    this.seeds = seeds;
    this.progress = progress;
  }

  static ScenarioFile file(String name) {
    try (InputStream text =
        requireNonNull(Lab.class.getResourceAsStream("/" + FOLDER + name), name)) {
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
    return AllCores.map(
        IntStream.rangeClosed(1, seeds).boxed().toList(),
        seed -> {
          // Sites that are drawn at random have a seed of their own.
          T outcome =
              run.apply(
                  file.with("sites.*.seed", seed.toString()).scenario(CATALOG).withSeed(seed));
          progress.accept(done.incrementAndGet());
          return outcome;
        });
  }
}
