package dev.isobar.broker.api;

import dev.isobar.broker.BrokerService;
import dev.isobar.kit.web.BearerFilter;
import jakarta.servlet.Filter;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ContentSecurityPolicyHeaderWriter;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;

/** The broker's controllers, and the guards before them. */
@Configuration(proxyBeanMethods = false)
@Import({
  JobsController.class,
  EventsController.class,
  SitesController.class,
  PolicyController.class,
  FederationController.class,
  JoinController.class,
  JobSchemas.class
})
public class Api {
  public static final String ROOT = "/api/v1";

  /** Swagger UI needs its inline styles and images. No page may run another origin's script. */
  private static final String PAGE_POLICY =
      "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

  @Bean
  @Order(1)
  SecurityFilterChain apiChain(BrokerService service) {
    Access access = service.access();
    return new DefaultSecurityFilterChain(
        PathPatternRequestMatcher.pathPattern("/api/**"),
        access.token() == null
            ? new OwnHostFilter(access.hosts())
            : new BearerFilter(
                access.token(), "send the broker's token as Authorization: Bearer TOKEN"));
  }

  /** The console's files, OpenAPI, health and metrics. They hold nothing of any one job. */
  @Bean
  @Order(2)
  SecurityFilterChain pagesChain(BrokerService service) {
    List<Filter> filters = new ArrayList<>();
    if (service.access().token() == null) {
      filters.add(new OwnHostFilter(service.access().hosts()));
    }
    filters.add(
        new HeaderWriterFilter(
            List.of(
                new XContentTypeOptionsHeaderWriter(),
                new ContentSecurityPolicyHeaderWriter(PAGE_POLICY))));
    return new DefaultSecurityFilterChain(AnyRequestMatcher.INSTANCE, filters);
  }
}
