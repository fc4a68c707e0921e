package dev.isobar.cli.manifests;

import dev.isobar.core.model.Site;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What is to run, whatever the platform.
 *
 * @param name the scenario's, as a host name
 * @param yaml the scenario in a form that needs no other file
 * @param hasTraffic whether a container plays that form's workload
 */
record Deployment(
    String name,
    String image,
    Path source,
    String yaml,
    List<SiteService> services,
    boolean hasTraffic,
    boolean hadTraces,
    boolean hasFaults) {
  static final String LOCAL_IMAGE = "isobar:local";

  static Deployment of(
      ScenarioFile file, Scenario scenario, Path source, String image, boolean traffic) {
    String yaml = (file.inputs().equals(List.of(source)) ? file : file.standalone()).yaml();
    int entries = workloadEntries(yaml);
    return new Deployment(
        HostNames.of(scenario.name()),
        image,
        source,
        yaml,
        SiteService.of(scenario.federation().sites().stream().map(Site::name).toList()),
        traffic && entries > 0,
        entries < workloadEntries(file.yaml()),
        !scenario.faults().isEmpty());
  }

  /** A template filled in for each node and balancer in turn. */
  String forEachService(Template template) {
    StringBuilder all = new StringBuilder();
    services.forEach(service -> all.append(template.fill(service.values())));
    return all.toString();
  }

  /** Prometheus's settings, given how it finds the brokers. */
  String prometheusConfig(String brokers) {
    String sites = forEachService(new Template("          - {{host}}:8080\n"));
    return Template.named("prometheus.yml").fill(Map.of("brokers", brokers, "sites", sites));
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (hadTraces) {
      warnings.add(
          "traces are not copied, so no container plays them. Use `isobar replay SCENARIO"
              + " --broker URL`.");
    }
    if (hasFaults) {
      warnings.add("the scenario's faults do not strike containers. Stop or kill those yourself.");
    }
    return warnings;
  }

  private static int workloadEntries(String yaml) {
    Node root = YamlReader.read(yaml, "the scenario");
    return ((Node.Mapping) root).entries().get("workload") instanceof Node.Sequence entries
        ? entries.items().size()
        : 0;
  }
}
