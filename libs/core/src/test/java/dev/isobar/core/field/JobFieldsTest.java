package dev.isobar.core.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.JobOptions;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobFieldsTest {
  @Test
  void everyComponentOfTheOptionsIsAField() {
    assertThat(JobFields.OPTIONS.stream().map(option -> option.field().name()))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(JobOptions.class.getRecordComponents())
                .map(RecordComponent::getName)
                // The field codec sets this one too.
                .filter(name -> !name.equals("otherCodec"))
                .toList());
  }

  @Test
  void anOptionGivesBackWhatWasSetAndChangesNoOther() {
    for (JobOption option : JobFields.OPTIONS) {
      Object value = sample(option.field());
      JobOptions.Builder builder = JobOptions.builder();
      option.set(builder, value);
      JobOptions copy = builder.build().toBuilder().build();

      for (JobOption other : JobFields.OPTIONS) {
        assertThat(other.statedIn(copy))
            .as("%s after setting %s", other.field().name(), option.field().name())
            .isEqualTo(other.equals(option) ? value : null);
      }
    }
  }

  @Test
  void optionsAtTheirDefaultsArePlain() {
    assertThat(JobOptions.builder().pinned(false).requires(List.of()).build().plain()).isTrue();
  }

  private static Object sample(JobField field) {
    return switch (field.type()) {
      case TEXT -> "text";
      case CHOICE -> field.choices().get(field.choices().size() - 1);
      case NUMBER, SECONDS -> 3.0;
      case FLAG -> true;
      case WORDS -> List.of("gpu");
      case NUMBER_BY_JOB, JOBS -> Map.of("peer", 0.5);
      case TASK -> new JobOptions.TaskCall("primes", Map.of("to", "9"));
    };
  }
}
