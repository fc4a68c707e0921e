package dev.isobar.report.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.text.Unit;
import org.junit.jupiter.api.Test;

class AxisTest {
  @Test
  void negativeCostsKeepTheirPlacesAndGetTicks() {
    Axis axis = Axis.around("Cost", Unit.NUMBER, new double[] {-9, -4});

    assertThat(axis.position(-9)).isStrictlyBetween(0.0, axis.position(-4));
    assertThat(axis.ticks()).extracting(Axis.Tick::label).contains("-8", "-4");
  }

  @Test
  void aFigureThatIsNeverNegativeGetsNoNegativeTick() {
    assertThat(Axis.around("Blocked", Unit.SHARE, new double[] {0, 0.03}).ticks().get(0).label())
        .isEqualTo("0");
  }

  @Test
  void oneZeroDoesNotFlattenValuesThatLieFarApart() {
    Axis axis = Axis.around("Wait", Unit.SECONDS, new double[] {0, 0.2, 3, 900});

    assertThat(axis.position(0.2) - axis.position(0)).isGreaterThan(0.1);
    assertThat(axis.position(3) - axis.position(0.2)).isGreaterThan(0.2);
    assertThat(axis.ticks().get(0).label()).isEqualTo("0");
  }
}
