package dev.isobar.cli.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A compose file, with the scenario and the settings that it mounts. */
record Compose(Deployment deployment, Path out) implements Platform {
  private static final String FILE = "docker-compose.yml";

  @Override
  public Map<String, byte[]> files() throws IOException {
    Map<String, byte[]> files = Packaged.observability();
    files.put(FILE, composeFile().getBytes(UTF_8));
    files.put("scenarios/" + scenarioName(), scenario());
    files.put(
        "observability/prometheus/prometheus.yml",
        deployment
            .prometheusConfig("static_configs: [targets: [\"broker:8080\"]]")
            .getBytes(UTF_8));
    return files;
  }

  @Override
  public List<String> startCommands() {
    return List.of("docker compose -f " + Platform.word(out.resolve(FILE)) + " up");
  }

  private String composeFile() {
    boolean local = deployment.image().equals(Deployment.LOCAL_IMAGE);
    Map<String, String> values = new HashMap<>();
    values.put("name", deployment.name());
    values.put("scenario", scenarioName());
    values.put("image", deployment.image());
    values.put("pull", local ? "never" : "missing");
    values.put("build", local && Files.exists(out.resolve("Dockerfile")) ? "    build: .\n" : "");
    values.put("sites", deployment.forEachService(Template.named("compose/site.yml")));
    values.put(
        "healthy",
        deployment.forEachService(new Template("  {{host}}: {condition: service_healthy}\n")));
    values.put(
        "traffic",
        deployment.hasTraffic() ? Template.named("compose/traffic.yml").fill(values) : "");
    return Template.named("compose/" + FILE).fill(values);
  }

  private String scenarioName() {
    return deployment.name() + ".yaml";
  }

  /** The user's own text, comments and all, if that says the same. */
  private byte[] scenario() throws IOException {
    Path source = deployment.source();
    return source.endsWith(scenarioName())
            && ScenarioFile.read(source).yaml().equals(deployment.yaml())
        ? Files.readAllBytes(source)
        : deployment.yaml().getBytes(UTF_8);
  }
}
