package dev.isobar.kit;

import dev.isobar.kit.settings.ListenAddress;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementServerProperties;
import org.springframework.boot.web.server.ConfigurableWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.security.web.FilterChainProxy;

/** Makes a separate management port as private as the service's own. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
class ManagementPortConfiguration {
  /** Boot's default is every address, whatever {@code server.address} says. */
  @Bean
  WebServerFactoryCustomizer<ConfigurableWebServerFactory> managementAddress(
      ManagementServerProperties management, ListenAddress server) {
    return factory ->
        factory.setAddress(
            management.getAddress() == null ? server.address() : management.getAddress());
  }

  @Bean
  FilterRegistrationBean<FilterChainProxy> managementSecurity(FilterChainProxy security) {
    return new FilterRegistrationBean<>(security);
  }
}
