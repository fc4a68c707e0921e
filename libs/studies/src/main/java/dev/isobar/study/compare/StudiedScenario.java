package dev.isobar.study.compare;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;

/** The scenario that a study runs. */
sealed interface StudiedScenario {
  Scenario at(SweepPoint setting);

  /** Its text, or the empty text if it has none. */
  String yaml();

  /** One that was read from a file or from text. */
  record Written(ScenarioFile file) implements StudiedScenario {
    @Override
    public Scenario at(SweepPoint setting) {
      return setting.applyTo(file).scenario();
    }

    @Override
    public String yaml() {
      return file.yaml();
    }
  }

  /** One that a program has built. It has no keys, so only policies' parameters can be swept. */
  record Built(Scenario scenario) implements StudiedScenario {
    @Override
    public Scenario at(SweepPoint setting) {
      if (!setting.onlyParameters()) {
        throw new BadInput(
            "a scenario that has no file can be swept only by its policies' parameters");
      }
      return scenario;
    }

    @Override
    public String yaml() {
      return "";
    }
  }
}
