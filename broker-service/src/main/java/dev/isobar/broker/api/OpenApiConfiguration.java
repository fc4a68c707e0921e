package dev.isobar.broker.api;

import dev.isobar.client.Api;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Map;
import java.util.Optional;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The head of the API's OpenAPI description. */
@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
  @Bean
  OpenAPI description() {
    return new OpenAPI()
        .info(
            new Info()
                .title("Isobar")
                .version("v1")
                .description(
                    "Times are seconds of model time. Errors are RFC 9457 problem details, whose"
                        + " `field` names the field at fault. 429 and 503 come with Retry-After."))
        .addServersItem(new Server().url("/"))
        .components(
            new Components()
                .addSecuritySchemes(
                    "token", new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer")))
        .addSecurityItem(new SecurityRequirement().addList("token"))
        .addSecurityItem(new SecurityRequirement());
  }

  @Bean
  OpenApiCustomizer unmeteredRanges() {
    return api -> {
      Schema<?> summary = api.getComponents().getSchemas().get("Summary");
      if (summary != null) {
        summary.getRequired().removeAll(HistoryController.METERED);
      }
    };
  }

  /** The filters are read as text, so that an error can name the choices. */
  @Bean
  OpenApiCustomizer jobFilters() {
    return api -> {
      Map<String, Schema<?>> choices =
          Map.of(
              "state",
              RecordSchemas.labelsOf(JobState.class),
              "kind",
              RecordSchemas.labelsOf(JobKind.class),
              "order",
              RecordSchemas.labelsOf(JobsController.Order.class),
              "site",
              RecordSchemas.typed("string"),
              "prefix",
              RecordSchemas.typed("string"),
              "after",
              RecordSchemas.typed("string"));
      Optional.ofNullable(api.getPaths().get(Api.ROOT + "/jobs"))
          .ifPresent(
              jobs ->
                  jobs.getGet()
                      .getParameters()
                      .forEach(
                          parameter ->
                              parameter.setSchema(
                                  choices.getOrDefault(
                                      parameter.getName(), parameter.getSchema()))));
    };
  }
}
