package dev.isobar.cli.manifests;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The templates, and the files of observability/ and k8s/ that are the same for any scenario. */
final class Packaged {
  private static final List<String> OBSERVABILITY =
      List.of(
          "kustomization.yaml",
          "prometheus/alerts.yml",
          "grafana/grafana.ini",
          "grafana/provisioning/dashboards/isobar.yml",
          "grafana/provisioning/datasources/prometheus.yml",
          "grafana/dashboards/overview.json",
          "grafana/dashboards/latency.json",
          "grafana/dashboards/energy.json");

  private static final List<String> KUBERNETES =
      List.of(
          "create-secrets",
          "update",
          "broker.yaml",
          "postgres.yaml",
          "monitoring.yaml",
          "network.yaml",
          "common/namespace.yaml",
          "common/restricted.yaml",
          "study/merge.yaml",
          "study/run");

  private Packaged() {}

  static Map<String, byte[]> observability() {
    Map<String, byte[]> files = new TreeMap<>();
    OBSERVABILITY.forEach(
        name -> files.put("observability/" + name, read("/observability/" + name)));
    return files;
  }

  static Map<String, byte[]> kubernetes() {
    Map<String, byte[]> files = new TreeMap<>();
    KUBERNETES.forEach(name -> files.put(name, read("/k8s/" + name)));
    return files;
  }

  static byte[] read(String resource) {
    try (InputStream bytes =
        requireNonNull(Packaged.class.getResourceAsStream(resource), resource)) {
      return bytes.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
