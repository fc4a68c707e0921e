package dev.isobar.core.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Seeds;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerialTableTest {
  private static final class Kept extends SerialTable.Entry {
    Kept(long serial) {
      super(serial);
    }
  }

  @Test
  void searchesThatFollowAQueueReadEachEntryOnlyAFewTimes() {
    SerialTable<Kept> table = new SerialTable<>();
    for (long serial = 1; serial <= 2000; serial++) {
      table.add(new Kept(serial));
    }
    long[] read = {0};
    for (long serial = 1; serial <= 2000; serial++) {
      long front = serial;
      assertThat(table.anyMatch(entry -> ++read[0] > 0 && entry.serial() == front)).isTrue();
    }
    assertThat(read[0]).isLessThan(5 * 2000);
    assertThat(table.anyMatch(entry -> entry.serial() == 1)).isTrue();
    assertThat(table.anyMatch(entry -> entry.serial() == 0)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 900, 1024, 1L << 33})
  void agreesWithAMapWhileItGrowsAndShrinks(long stride) {
    UniformRandomProvider random = Seeds.stream(1, "test", 0);
    SerialTable<Kept> table = new SerialTable<>();
    Map<Long, Kept> map = new HashMap<>();
    for (double filling : new double[] {1, 0.2, 0, 0.01, 1}) {
      for (int step = 0; step < 20_000; step++) {
        long serial = stride * (1 + random.nextInt(2000));
        Kept known = map.remove(serial);
        assertThat(table.get(serial)).isSameAs(known);
        if (known != null) {
          table.remove(known);
        }
        if (random.nextDouble() < filling) {
          Kept added = new Kept(serial);
          map.put(serial, added);
          table.add(added);
        }
      }
      assertThat(table.size()).isEqualTo(map.size());
      assertThat(table.entries()).hasSize(map.size());
      assertThat(new HashSet<>(table.entries())).isEqualTo(new HashSet<>(map.values()));
    }
  }
}
