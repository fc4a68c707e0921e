package dev.isobar.balancer;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.message.Address;
import dev.isobar.kit.SiteService;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.web.Service;
import org.springframework.context.annotation.Configuration;

/** Runs one site's balancer. */
@Configuration(proxyBeanMethods = false)
public class BalancerApplication {
  public static void main(String[] arguments) {
    Service.runAlone(settings -> open(FederationConfig.read(settings), settings));
  }

  public static SiteService open(FederationConfig blueprint, Settings settings) {
    return SiteService.open(
        BalancerApplication.class,
        Address.Role.BALANCER,
        blueprint,
        settings,
        (host, reports, terms, meters) ->
            new Balancer(
                blueprint.federation(),
                blueprint.catalog(),
                blueprint.catalog().choose(terms.policies()),
                terms.seed(),
                host.environment(),
                reports,
                new PolicyFailures(meters)));
  }
}
