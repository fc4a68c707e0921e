package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Progress;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class JobRowsTest {
  @Test
  void whatFormatOneStoredWithoutNotesIsReadWithNone() {
    assertThat(JobRows.JSON.readValue("[5,\"RUNNING\",1,2,null]", Step.class))
        .isEqualTo(new Step(5, JobState.RUNNING, 1, 2, null, null));
    ObjectNode progress = JobRows.JSON.valueToTree(Progress.NONE);
    assertThat(JobRows.JSON.treeToValue(progress.without("note"), Progress.class))
        .isEqualTo(Progress.NONE);
  }

  @Test
  void anOptionThatARowLacksHasItsDefault() {
    assertThat(JobRows.optionsOf("{\"memory\": 512.0}"))
        .isEqualTo(JobOptions.builder().memory(512).build());
  }
}
