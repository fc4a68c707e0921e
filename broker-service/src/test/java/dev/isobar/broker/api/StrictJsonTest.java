package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.broker.api.PolicyController.PolicyChange;
import dev.isobar.client.BatchRequest;
import dev.isobar.client.JobRequest;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.ValueType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictJsonTest {
  @Test
  void aJobFieldIsSaidToBeInSecondsExactlyIfItIs() {
    for (JobField field : JobFields.ALL) {
      if (field.type() == ValueType.SECONDS || field.type() == ValueType.NUMBER) {
        String job = "{\"" + field.name() + "\": \"5m\"}";
        String problem =
            " must be a number" + (field.type() == ValueType.SECONDS ? " of seconds" : "");

        assertThatThrownBy(() -> read(job, JobRequest.class)).hasMessage(field.name() + problem);
        assertThatThrownBy(() -> read("{\"jobs\": [" + job + "]}", BatchRequest.class))
            .hasMessage("jobs[0]." + field.name() + problem);
      }
    }
  }

  @Test
  void severalJobsInTheWrongFormArePointedToTheBatchCall() {
    String hint = "/api/v1/jobs/batch, as {\"jobs\": [...]}";

    assertThatThrownBy(() -> read("[{}]", JobRequest.class)).hasMessageEndingWith(hint);
    assertThatThrownBy(() -> read("[{}]", BatchRequest.class)).hasMessageEndingWith(hint);
    assertThatThrownBy(() -> read("{\"jobs\": []}", JobRequest.class)).hasMessageEndingWith(hint);
    assertThatThrownBy(() -> read("[]", PolicyChange.class))
        .hasMessage("the body must be a JSON object");
  }

  @Test
  void onlyAFieldThatResemblesTheUnknownOneIsSuggested() {
    assertThatThrownBy(() -> read("{\"name\": \"local\"}", PolicyChange.class))
        .hasMessage("name is not a known field; the choices are atOnce, policy, powerPolicy");
    assertThatThrownBy(() -> read("{\"polciy\": \"local\"}", PolicyChange.class))
        .hasMessageEndingWith("did you mean policy?");
    assertThatThrownBy(() -> read("{\"power\": \"palb\"}", PolicyChange.class))
        .hasMessageEndingWith("did you mean powerPolicy?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"x\"", "7", "true"})
  void aSingleValueForAfterIsToldBothOfItsForms(String value) {
    byte[] body = ("{\"after\": " + value + "}").getBytes(UTF_8);

    assertThatThrownBy(() -> StrictJson.read(body, JobRequest.class))
        .hasMessage("after must be a list of ids, or an object from ids to megabytes");
  }

  private static void read(String body, Class<?> type) {
    StrictJson.read(body.getBytes(UTF_8), type);
  }
}
