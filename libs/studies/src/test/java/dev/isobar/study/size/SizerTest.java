package dev.isobar.study.size;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizerTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();

  @TempDir Path folder;

  /** Three calls at once, on servers of one line. */
  private ScenarioFile threeCalls() throws IOException {
    Files.writeString(
        folder.resolve("calls.csv"), "arrival,duration,kind\n0,60,voip\n1,60,voip\n2,60,voip\n");
    return ScenarioFile.parse(
        "sites: [{name: a, callsPerServer: 1}]\nworkload: [{trace: calls.csv}]", folder);
  }

  @Test
  void findsTheFewestServersAndReportsItsSteps() throws IOException {
    List<String> steps = new ArrayList<>();

    Sizing sizing =
        new Sizer(threeCalls(), CATALOG, 0.01).run(progress -> steps.add(progress.text()));

    assertThat(sizing.servers()).isEqualTo(3);
    assertThat(steps).contains("trying 2 servers", "trying 3 servers");
  }

  @Test
  void stopsWhenInterrupted() throws IOException {
    Sizer sizer = new Sizer(threeCalls(), CATALOG, 0.01);
    try {
      assertThatThrownBy(() -> sizer.run(progress -> Thread.currentThread().interrupt()))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1, -0.5, Double.NaN})
  void refusesAGoalThatIsNoShare(double goal) {
    assertThatThrownBy(() -> new Sizer(threeCalls(), CATALOG, goal))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("blockedShare");
  }
}
