package dev.isobar.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static final Federation FEDERATION =
      ScenarioFile.parse(
              """
              sites: [{name: eu, coresPerProcessor: 1}, {name: us, coresPerProcessor: 1}]
              network: {delay: 3s}
              """,
              Path.of(""))
          .scenario()
          .federation();

  @Test
  void aLinksDelayIsNotBlamedOnHttp() {
    Pace pace = after(0.1, 3.5);

    assertThat(pace.note().orElseThrow()).contains("500 ms", "0.5% of the mean duration");
    assertThat(pace.warning()).isEmpty();
  }

  @Test
  void jobsThatReachTheBrokerLateAreWarnedOf() {
    assertThat(after(2, 6).warning().orElseThrow())
        .contains("did not keep up with speed 60", "2% of the mean duration");
  }

  /** One job of 100 s from eu that is due at 0 and runs on us. */
  private static Pace after(double accepted, double start) {
    double end = start + 100;
    List<LiveJob.Step> history =
        List.of(
            new LiveJob.Step(accepted, "accepted", null, 1, null),
            new LiveJob.Step(start, "running", "us", 1, null),
            new LiveJob.Step(end, "completed", "us", 1, null));
    LiveJob live =
        new LiveJob("completed", "us", "eu", 1, accepted, start, end, false, 0, 0, null, history);
    Pace pace = new Pace(FEDERATION, 60);
    pace.add(
        live.life(Job.builder().duration(100).build("job"), FEDERATION, 0),
        Time.ofSeconds(accepted));
    return pace;
  }
}
