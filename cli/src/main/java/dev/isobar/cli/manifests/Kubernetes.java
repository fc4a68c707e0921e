package dev.isobar.cli.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.core.model.BadInput;
import dev.isobar.text.Json;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Two Kustomize roots: the federation, and in study/ a comparison that is spread over pods. */
record Kubernetes(Deployment deployment, Path out, @Nullable Path observability)
    implements Platform {
  private static final int CONFIG_MAP_BYTES = 1 << 20;

  private static final List<String> TEMPLATES =
      List.of(
          "kustomization.yaml",
          "common/kustomization.yaml",
          "study/kustomization.yaml",
          "study/compare.yaml");

  @Override
  public Map<String, byte[]> files() {
    Map<String, byte[]> files = Packaged.kubernetes();
    if (observability == null) {
      files.putAll(Packaged.observability());
    }
    Map<String, String> values = values();
    for (String name : TEMPLATES) {
      files.put(name, Template.named("k8s/" + name).fill(values).getBytes(UTF_8));
    }
    String sites = deployment.forEachService(Template.named("k8s/site.yaml"));
    files.put(
        "sites.yaml",
        Template.named("k8s/sites.yaml").fill(Map.of("sites", sites)).getBytes(UTF_8));
    if (deployment.hasTraffic()) {
      files.put("traffic.yaml", Packaged.read("/k8s/traffic.yaml"));
    }
    String brokers =
        "dns_sd_configs: [{names: [brokers], type: A, port: 8080, refresh_interval: 5s}]";
    files.put("prometheus.yml", deployment.prometheusConfig(brokers).getBytes(UTF_8));
    files.put("common/scenario.yaml", scenario());
    return files;
  }

  /** Server-side, since the other way keeps a copy of each object that may not exceed 256 KiB. */
  @Override
  public List<String> startCommands() {
    return List.of(
        "kubectl apply --server-side -k " + Platform.word(out),
        "sh " + Platform.word(out.resolve("create-secrets")) + " " + namespace(),
        "kubectl -n "
            + namespace()
            + " wait deployment -l tier=federation --for=condition=available --timeout=10m");
  }

  private Map<String, String> values() {
    String image = deployment.image();
    int colon = image.lastIndexOf(':');
    boolean tagged = colon > image.lastIndexOf('/');
    return Map.of(
        "namespace", namespace(),
        "repository", tagged ? image.substring(0, colon) : image,
        "tag", tagged ? image.substring(colon + 1) : "latest",
        "observability", observabilityFolder(),
        "traffic", deployment.hasTraffic() ? "  - traffic.yaml\n" : "",
        // A study without its traces would give wrong answers, so it must fail until it has them.
        "studied", deployment.hadTraces() ? "/opt/isobar/study" : "/etc/isobar");
  }

  private String namespace() {
    return "isobar-" + deployment.name();
  }

  private String observabilityFolder() {
    if (observability == null) {
      return "observability";
    }
    Path relative =
        out.toAbsolutePath().normalize().relativize(observability.toAbsolutePath().normalize());
    return Json.mapper().writeValueAsString(relative.toString().replace(File.separatorChar, '/'));
  }

  private byte[] scenario() {
    byte[] yaml = deployment.yaml().getBytes(UTF_8);
    if (yaml.length > CONFIG_MAP_BYTES) {
      throw new BadInput(
          "with its hourly series written out, the scenario is over the 1 MiB that a ConfigMap"
              + " holds; shorten the series or the lists of jobs");
    }
    return yaml;
  }
}
