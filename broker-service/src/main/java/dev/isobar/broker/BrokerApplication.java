package dev.isobar.broker;

import dev.isobar.broker.ledger.Database;
import dev.isobar.kit.Service;
import dev.isobar.kit.ServiceApplication;
import dev.isobar.kit.ServiceConfiguration;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.settings.SiteProperties;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Runs the broker. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties({BrokerProperties.class, SiteProperties.class})
@Import(ServiceConfiguration.class)
public class BrokerApplication {
  public static void main(String[] arguments) {
    ServiceApplication.runAlone(BrokerApplication.class, arguments);
  }

  /** Starts it inside this program; see {@link ServiceApplication#embed}. */
  public static BrokerService open(
      FederationConfig config, Settings settings, @Nullable SiteSwitch siteSwitch) {
    return ServiceApplication.embed(
        BrokerApplication.class,
        BrokerService.class,
        settings,
        siteSwitch == null ? List.of(config) : List.of(config, siteSwitch));
  }

  @Bean
  Database database(BrokerProperties properties) {
    return Database.open(properties);
  }

  @Bean
  BrokerService broker(
      Service.Parts parts,
      BrokerProperties properties,
      SiteProperties shared,
      Database database,
      @Nullable SiteSwitch siteSwitch) {
    return new BrokerService(parts, properties, shared.givenUrl(), database, siteSwitch);
  }
}
