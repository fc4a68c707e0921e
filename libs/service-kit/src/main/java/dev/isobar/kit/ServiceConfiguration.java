package dev.isobar.kit;

import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.ListenAddress;
import dev.isobar.kit.settings.ServiceProperties;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;

/** The beans of every service. Each application adds its {@link Service}. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ServiceProperties.class)
@Import(WebConfiguration.class)
public class ServiceConfiguration {
  private static final Logger LOG = LoggerFactory.getLogger(ServiceConfiguration.class);

  @Bean
  @Profile("!" + ServiceApplication.EMBEDDED)
  FederationConfig federationConfig(ServiceProperties properties) {
    return properties.federation();
  }

  @Bean
  @Profile("!" + ServiceApplication.EMBEDDED)
  ApplicationRunner startMachine(Service<?> service, ListenAddress address) {
    return arguments -> {
      LOG.info("{} listens on {}", service.name(), address.describe(service.url().getPort()));
      service.start();
    };
  }

  /** Inside another program all the services stop together, and nobody could take work over. */
  @Bean
  @Profile("!" + ServiceApplication.EMBEDDED)
  PlannedStop plannedStop(Service<?> service) {
    return new PlannedStop(service);
  }

  @Bean
  ListenAddress listenAddress(ServerProperties server) {
    return new ListenAddress(server.getAddress());
  }

  @Bean
  Service.Parts serviceParts(
      FederationConfig config,
      ServiceProperties properties,
      ListenAddress address,
      MeterRegistry meters) {
    return new Service.Parts(config, properties.federationSecret(), address, meters);
  }

  @Bean
  HealthIndicator machine(Service<?> service) {
    return () -> (service.isReady() ? Health.up() : Health.outOfService()).build();
  }

  @Bean
  InfoContributor isobarInfo(Service<?> service, Environment environment) {
    return info ->
        info.withDetail(
            "isobar",
            Map.of(
                "version", environment.getRequiredProperty("spring.application.version"),
                "service", service.name(),
                "scenario", service.config().scenario().name(),
                "digest", service.config().digest()));
  }
}
