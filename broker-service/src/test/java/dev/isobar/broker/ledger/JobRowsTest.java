package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.JobOptions;
import org.junit.jupiter.api.Test;

class JobRowsTest {
  @Test
  void anOptionThatARowLacksHasItsDefault() {
    assertThat(JobRows.optionsOf("{\"memory\": 512.0}"))
        .isEqualTo(JobOptions.builder().memory(512).build());
  }
}
