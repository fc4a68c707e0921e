package dev.isobar.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SiteTest {
  private static final PowerModel PAPER =
      new PowerModel(
          PowerModel.Level.NONE,
          new PowerModel.Level(5, 40),
          new PowerModel.Level(3, 10),
          new PowerModel.Level(1, 2),
          5,
          0,
          0,
          List.of());

  private static Site site(PowerModel power, boolean sleepProcessors) {
    return new Site(
        "a",
        1,
        1,
        4,
        1,
        0,
        QueueDiscipline.FCFS,
        sleepProcessors,
        power,
        Tariff.FREE,
        SiteLimits.NONE,
        List.of());
  }

  @Test
  void eachLevelAddsItsChildrenOnlyWhileItIsOn() {
    assertThat(site(PAPER, true).serverWatts(Cores.ONE)).isEqualTo(75);
    assertThat(site(PAPER, true).serverWatts(0)).isEqualTo(48);
    assertThat(site(PAPER, false).serverWatts(0)).isEqualTo(70);
    assertThat(site(PAPER, true).sleepingServerWatts()).isEqualTo(5);
  }

  @Test
  void aMeasuredCurveIsInterpolated() {
    PowerModel.Level none = PowerModel.Level.NONE;
    Site site =
        site(new PowerModel(none, none, none, none, 0, 0, 0, List.of(50.0, 150.0, 170.0)), false);
    assertThat(site.serverWatts(Cores.ONE)).isEqualTo(100);
    assertThat(site.serverWatts(4 * Cores.ONE)).isEqualTo(170);
  }
}
