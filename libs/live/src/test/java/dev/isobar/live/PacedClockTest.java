package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PacedClockTest {
  private static final long SLACK = 600 * Time.MILLISECOND;

  private long wall;
  private final PacedClock clock = new PacedClock(new AtSpeed(30), 0);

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

  @Test
  void atHighSpeedsTimeMovesInWholeSlacks() {
    PacedClock fast = new PacedClock(new AtSpeed(10_000), 0);
    fast.start();
    TimeSource.Hold due = fast.hold();
    List<Long> times = new ArrayList<>();
    for (long seconds : List.of(1L, 2L, 3L, 7L)) {
      due.at(seconds * Time.SECOND);
      wall += Time.SECOND;
      times.add(fast.now() / Time.SECOND);
    }

    assertThat(times).containsExactly(3L, 3L, 6L, 9L);
  }

  private final class AtSpeed implements TimeSource {
    private final long speed;

    AtSpeed(long speed) {
      this.speed = speed;
    }

    @Override
    public long now() {
      return speed * wall;
    }

    @Override
    public long nanosUntil(long time) {
      return 1000 * (time / speed - wall);
    }

    @Override
    public double speed() {
      return (double) speed;
    }

    @Override
    public ModelClock mapping() {
      return new ModelClock(0, 0, speed());
    }
  }
}
