package dev.isobar.broker;

import dev.isobar.broker.api.Api;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.web.Service;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Map;
import org.springdoc.core.configuration.SpringDocConfiguration;
import org.springdoc.core.properties.SpringDocConfigProperties;
import org.springdoc.core.properties.SwaggerUiConfigProperties;
import org.springdoc.core.properties.SwaggerUiOAuthProperties;
import org.springdoc.webmvc.core.configuration.SpringDocWebMvcConfiguration;
import org.springdoc.webmvc.ui.SwaggerConfig;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Runs the broker. */
@Configuration(proxyBeanMethods = false)
@Import(Api.class)
@ImportAutoConfiguration({
  SpringDocConfiguration.class,
  SpringDocConfigProperties.class,
  SpringDocWebMvcConfiguration.class,
  SwaggerConfig.class,
  SwaggerUiConfigProperties.class,
  SwaggerUiOAuthProperties.class
})
public class BrokerApplication {
  static final Map<String, Object> PROPERTIES =
      Map.of(
          "springdoc.paths-to-match", "/api/**",
          "springdoc.default-produces-media-type", "application/json",
          "springdoc.override-with-generic-response", false,
          "springdoc.swagger-ui.disable-swagger-default-url", true,
          "spring.web.resources.cache.cachecontrol.no-cache", true);

  public static void main(String[] arguments) {
    Service.runAlone(
        settings -> BrokerService.open(FederationConfig.read(settings), settings, null));
  }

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
        .addSecurityItem(new SecurityRequirement().addList("token"));
  }
}
