package dev.isobar.kit.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Address;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LatenessTest {
  private long seconds;
  private final Lateness lateness =
      new Lateness(Address.BROKER, () -> TimeUnit.SECONDS.toNanos(seconds));

  @Test
  void theWorstIsOfTheLastTenSecondsAndTheMaximumOfAllTime() {
    lateness.add(70);
    seconds = 5;
    lateness.reported(Address.node(1), 40);
    lateness.add(20);
    assertThat(lateness.worst()).isEqualTo(new Lateness.Worst(Address.BROKER, 70));

    seconds = 10;
    assertThat(lateness.own()).isEqualTo(20);
    assertThat(lateness.worst()).isEqualTo(new Lateness.Worst(Address.node(1), 40));

    seconds = 1000;
    assertThat(lateness.worst().time()).isZero();
    assertThat(lateness.max()).isEqualTo(70);
  }
}
