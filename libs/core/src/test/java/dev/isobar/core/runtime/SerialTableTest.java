package dev.isobar.core.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Seeds;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerialTableTest {
  private static final class Kept extends SerialTable.Entry {
    Kept(long serial) {
      super(serial);
    }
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
