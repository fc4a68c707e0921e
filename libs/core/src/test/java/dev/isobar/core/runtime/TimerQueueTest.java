package dev.isobar.core.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;

class TimerQueueTest {
  private record Alarm(long time, int order, boolean obsolete, List<Alarm> rung) implements Timer {
    @Override
    public void ring() {
      rung.add(this);
    }
  }

  @Test
  void ringsByTimeThenByOrderOfSettingAndSkipsObsoleteTimers() {
    UniformRandomProvider random = Seeds.stream(1, "test", 0);
    TimerQueue queue = new TimerQueue();
    List<Alarm> rung = new ArrayList<>();
    List<Alarm> wanted = new ArrayList<>();
    for (int order = 0; order < 2000; order++) {
      Alarm alarm = new Alarm(random.nextInt(50), order, random.nextBoolean(), rung);
      queue.add(alarm.time(), alarm);
      if (!alarm.obsolete()) {
        wanted.add(alarm);
      }
    }
    assertTheRestRingInOrder(queue, rung, wanted);
  }

  @Test
  void keepsThatOrderWhenNearAndFarTimersAreSetBetweenRings() {
    UniformRandomProvider random = Seeds.stream(2, "test", 0);
    TimerQueue queue = new TimerQueue();
    List<Alarm> rung = new ArrayList<>();
    List<Alarm> wanted = new ArrayList<>();
    long now = 0;
    for (int order = 0; order < 50_000; order++) {
      long delay = random.nextLong(1L << random.nextInt(50));
      // Rounded up, so that timers set far apart meet in one instant.
      long time = random.nextBoolean() ? now + delay : (now + delay) | 0xFFF;
      Alarm alarm = new Alarm(time, order, random.nextInt(4) == 0, rung);
      queue.add(time, alarm);
      if (!alarm.obsolete()) {
        wanted.add(alarm);
      }
      if (random.nextInt(3) == 0) {
        assertThat(queue.nextTime()).isGreaterThanOrEqualTo(now);
        now = queue.nextTime();
        int before = rung.size();
        queue.ringNext();
        long due = now;
        assertThat(rung.subList(before, rung.size())).allMatch(rang -> rang.time() == due);
      }
    }
    assertTheRestRingInOrder(queue, rung, wanted);
  }

  @Test
  void cancelledTimersDoNotPileUp() {
    TimerQueue queue = new TimerQueue();
    for (int order = 0; order < 10_000; order++) {
      queue.add(Time.DAY, new Alarm(Time.DAY, order, true, List.of()));
    }
    int kept = 0;
    for (; queue.nextTime() != Time.NEVER; kept++) {
      queue.ringNext();
    }
    assertThat(kept).isLessThan(10);
  }

  private static void assertTheRestRingInOrder(
      TimerQueue queue, List<Alarm> rung, List<Alarm> wanted) {
    while (queue.nextTime() != Time.NEVER) {
      queue.ringNext();
    }
    wanted.sort(Comparator.comparingLong(Alarm::time));
    assertThat(rung.stream().map(Alarm::order).toList())
        .isEqualTo(wanted.stream().map(Alarm::order).toList());
  }
}
