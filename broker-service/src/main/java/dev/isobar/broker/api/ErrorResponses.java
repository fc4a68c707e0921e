package dev.isobar.broker.api;

import static dev.isobar.broker.api.RecordSchemas.typed;
import static org.springframework.http.MediaType.APPLICATION_PROBLEM_JSON_VALUE;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Adds to each operation the errors that it can be answered with. */
@Component
@SuppressWarnings("unchecked") // Swagger's setters return the raw Schema.
class ErrorResponses implements OpenApiCustomizer {
  private static final String PROBLEM = "Problem";

  @Override
  public void customise(OpenAPI api) {
    api.getComponents()
        .addSchemas(
            PROBLEM,
            typed("object")
                .description("An RFC 9457 problem document")
                .addProperty("title", typed("string"))
                .addProperty("status", typed("integer").format("int32"))
                .addProperty("detail", typed("string"))
                .addProperty(
                    "field", typed("string").description("The field, parameter or header at fault"))
                .required(List.of("title", "status", "detail")));
    api.getPaths()
        .forEach(
            (path, item) -> item.readOperations().forEach(operation -> addErrors(path, operation)));
  }

  private static void addErrors(String path, Operation operation) {
    add(operation, HttpStatus.BAD_REQUEST, "The request is wrong");
    add(operation, HttpStatus.UNAUTHORIZED, "The broker has a token, and it was not sent");
    add(operation, HttpStatus.FORBIDDEN, "A foreign Host or Origin");
    if (path.contains("{")) {
      add(
          operation,
          HttpStatus.NOT_FOUND,
          "No such job, site or what-if, or the call is not offered here");
    }
    ApiResponse conflict = operation.getResponses().get("409");
    if (conflict != null) {
      add(operation, HttpStatus.CONFLICT, conflict.getDescription());
    }
    if (operation.getRequestBody() != null) {
      add(operation, HttpStatus.CONTENT_TOO_LARGE, "The body is too large");
      add(operation, HttpStatus.UNSUPPORTED_MEDIA_TYPE, "The body is not sent as JSON");
    }
    Header retryAfter = new Header().description("Seconds").schema(typed("integer"));
    add(operation, HttpStatus.TOO_MANY_REQUESTS, "A queue is full, and nothing was taken")
        .addHeaderObject(HttpHeaders.RETRY_AFTER, retryAfter);
    add(operation, HttpStatus.INTERNAL_SERVER_ERROR, "The broker failed; see its log");
    add(operation, HttpStatus.SERVICE_UNAVAILABLE, "The broker is out of service for now")
        .addHeaderObject(HttpHeaders.RETRY_AFTER, retryAfter);
  }

  private static ApiResponse add(Operation operation, HttpStatus status, String meaning) {
    ApiResponse response =
        new ApiResponse()
            .description(meaning)
            .content(
                new Content()
                    .addMediaType(
                        APPLICATION_PROBLEM_JSON_VALUE,
                        new MediaType().schema(new JsonSchema().$ref(PROBLEM))));
    operation.getResponses().addApiResponse(Integer.toString(status.value()), response);
    return response;
  }
}
