package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Progress;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Workflow;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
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
  void everyOptionIsReadAsItWasWritten() throws ReflectiveOperationException {
    JobOptions options =
        JobOptions.builder()
            .deadline(1)
            .requires(List.of("ssd"))
            .pinned(true)
            .talksTo(Map.of("peer", 2.0))
            .task(new JobOptions.TaskCall("sum", Map.of("to", "9")))
            .memory(3)
            .bandwidth(4)
            .codecName("speex")
            .data(5)
            .after(Map.of("parent", 6.0))
            .workflow(new Workflow("report", 7))
            .gpus(8)
            .lease(9)
            .build();
    for (RecordComponent option : JobOptions.class.getRecordComponents()) {
      assertThat(option.getAccessor().invoke(options))
          .as("this test must set %s", option.getName())
          .isNotEqualTo(option.getAccessor().invoke(JobOptions.NONE));
    }

    assertThat(JobRows.optionsOf(JobRows.JSON.writeValueAsString(options))).isEqualTo(options);
  }

  @Test
  void anOptionThatARowLacksHasItsDefault() {
    assertThat(JobRows.optionsOf("{\"memory\": 512.0}"))
        .isEqualTo(JobOptions.builder().memory(512).build());
  }
}
