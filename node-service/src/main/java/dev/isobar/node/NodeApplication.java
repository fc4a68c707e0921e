package dev.isobar.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.node.Node;
import dev.isobar.kit.Service;
import dev.isobar.kit.ServiceApplication;
import dev.isobar.kit.SiteConfiguration;
import dev.isobar.kit.SiteService;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.settings.SiteProperties;
import dev.isobar.tasks.JavaFlowRunner;
import dev.isobar.tasks.TaskCatalog;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Runs one site's node. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(SiteProperties.class)
@Import(SiteConfiguration.class)
public class NodeApplication {
  public static void main(String[] arguments) {
    ServiceApplication.runAlone(NodeApplication.class, arguments);
  }

  /** Starts it inside this program; see {@link ServiceApplication#embed}. */
  public static SiteService open(FederationConfig config, Settings settings) {
    return ServiceApplication.embed(
        NodeApplication.class, SiteService.class, settings, List.of(config));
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
