package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.model.Time;
import org.junit.jupiter.api.Test;

class PacedClockTest {
  private static final long SLACK = 600 * Time.MILLISECOND;

  private long wall;
  private final PacedClock clock = new PacedClock(new AtSpeed30(), 0);

  @Test
  void timeStandsUntilItIsStartedAndThenRunsAtItsSpeed() {
    wall += Time.HOUR;
    assertThat(clock.now()).isZero();

    clock.start();
    wall += Time.SECOND;

    assertThat(clock.now()).isEqualTo(30 * Time.SECOND);
    assertThat(clock.heldSpeed()).isEqualTo(30);
  }

  @Test
  void afterAPauseTimeGoesOnFromTheOldestWorkThatWasDue() {
    clock.start();
    TimeSource.Hold first = clock.hold();
    first.at(Time.SECOND);
    clock.hold().at(Time.HOUR);

    wall += 30 * Time.SECOND;
    first.at(Time.NEVER);

    assertThat(clock.now()).isEqualTo(Time.SECOND + SLACK);
    assertThat(clock.heldSpeed()).isLessThan(1);
    for (int second = 0; second < 10; second++) {
      wall += Time.SECOND;
      assertThat(clock.now()).isEqualTo(Time.SECOND + SLACK + 30 * Time.SECOND * (second + 1));
    }
    assertThat(clock.heldSpeed()).isEqualTo(30);
  }

  @Test
  void workThatWasDueLongAgoStopsTimeButNeverSetsItBack() {
    clock.start();
    wall += Time.SECOND;
    TimeSource.Hold late = clock.hold();
    late.at(0);
    wall += Time.SECOND;
    assertThat(clock.now()).isEqualTo(30 * Time.SECOND);
    assertThat(clock.nanosUntil(30 * Time.SECOND + 1)).isPositive();

    late.close();
    late.at(0);
    wall += Time.SECOND;
    assertThat(clock.now()).isEqualTo(60 * Time.SECOND);
  }

  @Test
  void aCallThatWaitsForAnAnswerNarrowsTheSlack() {
    clock.start();
    clock.hold().at(0);
    clock.expectAnswersWithin(Time.SECOND);
    wall += Time.SECOND;

    assertThat(clock.now()).isEqualTo(Time.SECOND / 4);
  }

  private final class AtSpeed30 implements TimeSource {
    @Override
    public long now() {
      return 30 * wall;
    }

    @Override
    public long nanosUntil(long time) {
      return 1000 * (time / 30 - wall);
    }

    @Override
    public double speed() {
      return 30;
    }

    @Override
    public ModelClock mapping() {
      return new ModelClock(0, 0, 30);
    }
  }
}
