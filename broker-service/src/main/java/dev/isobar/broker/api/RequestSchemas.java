package dev.isobar.broker.api;

import static dev.isobar.broker.api.RecordSchemas.typed;

import dev.isobar.client.BatchRequest;
import dev.isobar.client.JobRequest;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.model.Job;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes the bodies of requests, which are read by hand and not by their components. */
@SuppressWarnings("unchecked") // Swagger's setters return the raw Schema.
final class RequestSchemas {
  private RequestSchemas() {}

  /** Null if the type is no request. */
  static @Nullable Schema<?> of(Class<?> type) {
    Schema<?> object = typed("object").additionalProperties(false);
    if (type == JobRequest.class) {
      addJobFields(object);
      return object
          .description(
              "Times are seconds. The id is generated if it is left out. Only a call may have no duration.")
          .example(Map.of("kind", "voip", "duration", 30));
    } else if (type == BatchRequest.class) {
      Schema<?> jobs =
          typed("array").items(new JsonSchema().$ref(JobRequest.class.getSimpleName()));
      return object.addProperty("jobs", jobs.maxItems(StrictJson.MAX_LIST)).addRequiredItem("jobs");
    } else if (type == PolicyController.PolicyChange.class) {
      return object
          .description(
              "Each is a name, or an object with a name and parameters. One that is left out stays.")
          .addProperty("policy", nameOr(typed("object").additionalProperties(scalar())))
          .addProperty(
              "powerPolicy",
              nameOr(typed("object").additionalProperties(scalar())).addOneOfItem(typed("null")))
          .addProperty(
              "atOnce",
              typed("boolean").description("Do not wait for the servers that sleep to wake."))
          .minProperties(1)
          .example(
              Map.of(
                  "policy",
                  "power-of-two",
                  "powerPolicy",
                  Map.of("name", "idle-timeout", "after", "60s")));
    }
    return null;
  }

  static void addJobFields(Schema<?> job) {
    for (JobField field : JobFields.ALL) {
      job.addProperty(field.name(), schemaOf(field).description(field.meaning()));
    }
  }

  private static Schema<?> schemaOf(JobField field) {
    return switch (field.type()) {
      case TEXT -> typed("string").maxLength(Job.MAX_TEXT_LENGTH);
      case CHOICE -> RecordSchemas.oneOfTexts(field.choices());
      case NUMBER, SECONDS -> typed("number").format("double");
      case FLAG -> typed("boolean");
      case WORDS -> typed("array").items(typed("string"));
      case NUMBER_BY_JOB -> typed("object").additionalProperties(typed("number"));
      case JOBS ->
          new JsonSchema()
              .addOneOfItem(typed("array").items(typed("string")))
              .addOneOfItem(typed("object").additionalProperties(typed("number")));
      case TASK ->
          nameOr(
              typed("object")
                  .addProperty("arguments", typed("object").additionalProperties(scalar())));
    };
  }

  private static Schema<?> nameOr(Schema<?> object) {
    return new JsonSchema()
        .addOneOfItem(typed("string"))
        .addOneOfItem(object.addProperty("name", typed("string")).addRequiredItem("name"));
  }

  private static Schema<?> scalar() {
    return typed("string", "number", "boolean");
  }
}
