package dev.isobar.broker.api;

import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.NumberSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import java.util.Map;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Describes the {@link JobFields} in OpenAPI's schemas of a request and of a job. */
@Component
class JobSchemas implements OpenApiCustomizer {
  @Override
  public void customise(OpenAPI api) {
    Schema<?> request =
        new ObjectSchema()
            .description("Times are seconds. The id is generated if it is left out.")
            .example(Map.of("kind", "voip", "duration", 30));
    api.getComponents().addSchemas("JobRequest", request);
    addFields(request);
    Schema<?> job = api.getComponents().getSchemas().get("Job");
    if (job != null) {
      addFields(job);
    }
  }

  private static void addFields(Schema<?> job) {
    for (JobField field : JobFields.ALL) {
      job.addProperty(field.name(), schemaOf(field).description(field.meaning()));
    }
    job.addRequiredItem(JobFields.DURATION.name());
  }

  private static Schema<?> schemaOf(JobField field) {
    return switch (field.type()) {
      case TEXT -> new StringSchema();
      case CHOICE -> new StringSchema()._enum(field.choices());
      case NUMBER, SECONDS -> new NumberSchema().format("double");
      case FLAG -> new BooleanSchema();
      case WORDS -> new ArraySchema().items(new StringSchema());
      case NUMBER_BY_JOB -> new ObjectSchema().additionalProperties(new NumberSchema());
      case TASK ->
          new ObjectSchema()
              .addProperty("name", new StringSchema())
              .addProperty(
                  "arguments", new ObjectSchema().additionalProperties(new StringSchema()));
    };
  }
}
