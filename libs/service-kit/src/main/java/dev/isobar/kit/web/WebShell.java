package dev.isobar.kit.web;

import dev.isobar.kit.wire.HttpTransport;
import java.util.stream.Stream;
import org.apache.catalina.connector.Connector;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.health.autoconfigure.actuate.endpoint.AvailabilityProbesAutoConfiguration;
import org.springframework.boot.health.autoconfigure.actuate.endpoint.HealthEndpointAutoConfiguration;
import org.springframework.boot.health.autoconfigure.registry.HealthContributorRegistryAutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.http.converter.autoconfigure.HttpMessageConvertersAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.micrometer.metrics.autoconfigure.export.prometheus.PrometheusScrapeEndpoint;
import org.springframework.boot.servlet.autoconfigure.actuate.web.ServletManagementContextAutoConfiguration;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;

/**
 * The beans of every service. Auto-configurations are named one by one, because the three services
 * share a class path, and a node must not grow the broker's database pool or Swagger UI.
 */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration({
  TomcatServletWebServerAutoConfiguration.class,
  DispatcherServletAutoConfiguration.class,
  WebMvcAutoConfiguration.class,
  JacksonAutoConfiguration.class,
  HttpMessageConvertersAutoConfiguration.class,
  ApplicationAvailabilityAutoConfiguration.class,
  EndpointAutoConfiguration.class,
  WebEndpointAutoConfiguration.class,
  ManagementContextAutoConfiguration.class,
  ServletManagementContextAutoConfiguration.class,
  HealthContributorRegistryAutoConfiguration.class,
  HealthEndpointAutoConfiguration.class,
  AvailabilityProbesAutoConfiguration.class
})
@Import(Problems.class)
class WebShell {
  /** The federation's secret guards {@code /internal}; a service adds chains for the rest. */
  @Bean
  FilterChainProxy security(Service<?> service, ObjectProvider<SecurityFilterChain> ownChains) {
    BearerFilter guard =
        new BearerFilter(
            service.secret(), "calls between services need the federation's ISOBAR_SECRET");
    Stream<SecurityFilterChain> internal =
        Stream.of(
            new DefaultSecurityFilterChain(
                PathPatternRequestMatcher.pathPattern(HttpMethod.POST, HttpTransport.FRAMES_PATH),
                guard,
                new FramesFilter(service)),
            new DefaultSecurityFilterChain(
                PathPatternRequestMatcher.pathPattern("/internal/**"), guard));
    FilterChainProxy proxy =
        new FilterChainProxy(Stream.concat(internal, ownChains.orderedStream()).toList());
    // A job's id is any text, and stands in a path. Chains and controllers match paths with one
    // parser, which splits before it decodes, so no encoding can tell the two different things.
    DefaultHttpFirewall firewall = new DefaultHttpFirewall();
    firewall.setAllowUrlEncodedSlash(true);
    proxy.setFirewall(firewall);
    proxy.setRequestRejectedHandler(
        (request, response, rejection) ->
            Problem.of(HttpStatus.BAD_REQUEST, "the path is malformed").send(response));
    return proxy;
  }

  @Bean
  TomcatConnectorCustomizer slashesInIds() {
    return (Connector connector) -> {
      connector.setEncodedSolidusHandling("passthrough");
      connector.setEncodedReverseSolidusHandling("passthrough");
    };
  }

  @Bean
  HealthIndicator machine(Service<?> service) {
    return () -> (service.inService() ? Health.up() : Health.outOfService()).build();
  }

  @Bean
  PrometheusScrapeEndpoint prometheus(Service<?> service) {
    return new PrometheusScrapeEndpoint(service.meters().getPrometheusRegistry(), null);
  }
}
