package dev.isobar.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.node.Node;
import dev.isobar.kit.SiteService;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.web.Service;
import dev.isobar.tasks.JavaFlowRunner;
import dev.isobar.tasks.TaskCatalog;
import java.nio.file.Path;
import org.springframework.context.annotation.Configuration;

/** Runs one site's node. */
@Configuration(proxyBeanMethods = false)
public class NodeApplication {
  public static void main(String[] arguments) {
    Service.runAlone(settings -> open(FederationConfig.read(settings), settings));
  }

  public static SiteService open(FederationConfig blueprint, Settings settings) {
    TaskCatalog tasks =
        TaskCatalog.withJars(settings.list("ISOBAR_TASKS").stream().map(Path::of).toList());
    return SiteService.open(
        NodeApplication.class,
        Address.Role.NODE,
        blueprint,
        settings,
        (host, reports, terms, meters) -> {
          JavaFlowRunner runner = new JavaFlowRunner(tasks, host::later);
          host.whenClosed(runner::close);
          return new Node(blueprint.federation(), host.environment(), reports, runner);
        });
  }
}
