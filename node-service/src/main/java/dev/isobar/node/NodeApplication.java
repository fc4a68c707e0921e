package dev.isobar.node;

import dev.isobar.kit.settings.FederationConfig;
import org.springframework.context.annotation.Bean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import dev.isobar.kit.EmbeddedSiteConfiguration;
import java.util.List;
import dev.isobar.kit.SiteService;
import dev.isobar.tasks.JavaFlowRunner;
import dev.isobar.kit.settings.Settings;
import dev.isobar.tasks.TaskCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.kit.ServiceConfiguration;
import dev.isobar.kit.ServiceApplication;
import dev.isobar.kit.settings.SiteProperties;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import dev.isobar.kit.Service;
import org.springframework.context.annotation.Import;
import dev.isobar.core.node.Node;

/** Runs one site's node. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(SiteProperties.class)
@Import({ServiceConfiguration.class, EmbeddedSiteConfiguration.class})
public class NodeApplication {
  public static void main(String[] arguments) {
    ServiceApplication.runAlone(NodeApplication.class, arguments);
  }

  /** Starts it inside this program; see {@link ServiceApplication#embed}. */
  public static SiteService open(FederationConfig config, Settings settings) {
    return ServiceApplication.embed(NodeApplication.class, SiteService.class, settings, List.of(config));
  }

  @Bean
  SiteService node(Service.Parts parts, SiteProperties properties) {
    TaskCatalog tasks = TaskCatalog.withJars(properties.taskJars());
    return new SiteService(
        Address.Role.NODE,
        parts,
        properties,
        (host, reports, joinResponse) -> {
          JavaFlowRunner runner = new JavaFlowRunner(tasks, host::later);
          host.whenClosed(runner::close);
          return new Node(parts.config().federation(), host.environment(), reports, runner);
        });
  }
}
