package dev.isobar.broker.api;

import dev.isobar.broker.BrokerService;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.ListenAddress;
import dev.isobar.kit.settings.SiteProperties;
import dev.isobar.kit.web.BearerFilter;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ContentSecurityPolicyHeaderWriter;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;

/** The filters before the broker's controllers and pages. */
@Configuration(proxyBeanMethods = false)
class ApiSecurity {

  /** Swagger UI needs its inline styles and images. No page may run another origin's script. */
  private static final String PAGE_POLICY =
      "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

  @Bean
  ApiAccess apiAccess(BrokerProperties properties, SiteProperties shared, ListenAddress address) {
    return ApiAccess.of(properties, address, shared.givenUrl());
  }

  @Bean
  Relay relay(BrokerService service) {
    return new Relay(service::relayTarget);
  }

  /** Before the security filters, because frames end there. The active broker checks the secret. */
  @Bean
  FilterRegistrationBean<Filter> relayOfInternalCalls(Relay relay) {
    FilterRegistrationBean<Filter> registration =
        new FilterRegistrationBean<>(
            (request, response, chain) -> {
              if (((HttpServletRequest) request).getRequestURI().startsWith("/internal/")) {
                relay.doFilter(request, response, chain);
              } else {
                chain.doFilter(request, response);
              }
            });
    registration.setOrder(0);
    return registration;
  }

  /** The relay comes last, because the active broker does not see the client's Host or Origin. */
  @Bean
  @Order(1)
  SecurityFilterChain apiChain(ApiAccess access, Relay relay) {

    return new DefaultSecurityFilterChain(
        PathPatternRequestMatcher.pathPattern("/api/**"),
        access.token() == null
            ? new OwnHostFilter(access.hosts())
            : new BearerFilter(
                access.token(), "send the broker's token as Authorization: Bearer TOKEN"),
        relay::doFilter);
  }

  /** The console's files, OpenAPI, health and metrics. They hold nothing of any one job. */
  @Bean
  @Order(2)
  SecurityFilterChain pagesChain(ApiAccess access) {
    List<Filter> filters = new ArrayList<>();
    if (access.token() == null) {
      filters.add(new OwnHostFilter(access.hosts()));
    }
    filters.add(
        new HeaderWriterFilter(
            List.of(
                new XContentTypeOptionsHeaderWriter(),
                new ContentSecurityPolicyHeaderWriter(PAGE_POLICY))));
    return new DefaultSecurityFilterChain(AnyRequestMatcher.INSTANCE, filters);
  }
}
