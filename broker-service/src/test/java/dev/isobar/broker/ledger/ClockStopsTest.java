package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.ledger.ClockStops.Reading;
import org.junit.jupiter.api.Test;

class ClockStopsTest {
  @Test
  void onlyTheTimeInWhichTheClockRanHasPassed() {
    // It ran from 0 to 8, from 17 to 20, and from 30 on.
    ClockStops stops =
        ClockStops.NONE.plus(new Reading(7, 7, 1), 8).plus(new Reading(11, 20, 1), 11);
    long ran = 0;
    for (long wall = 34; wall >= 0; wall--) {
      ran += wall < 8 || (wall >= 17 && wall < 20) || wall >= 30 ? 1 : 0;

      assertThat(stops.passedIn(35 - wall, new Reading(16, 35, 1)))
          .as("at %d", wall)
          .isEqualTo(ran);
    }
  }

  @Test
  void aWallClockThatWasSetBackTakesNothingFromACall() {
    assertThat(ClockStops.NONE.plus(new Reading(8, 900, 1), 8).passedIn(2, new Reading(50, 100, 1)))
        .isEqualTo(2);
  }
}
