package dev.isobar.balancer;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.ForecastSeries;
import dev.isobar.kit.Service;
import dev.isobar.kit.ServiceApplication;
import dev.isobar.kit.SiteConfiguration;
import dev.isobar.kit.SiteService;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.settings.SiteProperties;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Runs one site's balancer. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(SiteProperties.class)
@Import(SiteConfiguration.class)
public class BalancerApplication {
  public static void main(String[] arguments) {
    ServiceApplication.runAlone(BalancerApplication.class, arguments);
  }

  /** Starts it inside this program; see {@link ServiceApplication#embed}. */
  public static SiteService open(FederationConfig config, Settings settings) {
    return ServiceApplication.embed(
        BalancerApplication.class, SiteService.class, settings, List.of(config));
  }

  @Bean
  SiteService balancer(
      Service.Parts parts, SiteProperties properties, ObjectProvider<SiteService> self) {
    FederationConfig config = parts.config();
    return new SiteService(
        Address.Role.BALANCER,
        parts,
        properties,
        (host, reports, joinResponse) ->
            new Balancer(
                ForecastSeries.replaceIn(
                    config.federation(), joinResponse.seed(), host.environment()::now),
                config.catalog(),
                config.catalog().choose(joinResponse.policies()),
                joinResponse.seed(),
                host.environment(),
                reports,
                PolicyWatch.start(self.getObject(), host, properties.policyTimeoutTime())));
  }
}
