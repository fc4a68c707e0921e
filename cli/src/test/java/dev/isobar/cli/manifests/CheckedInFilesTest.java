package dev.isobar.cli.manifests;

import static dev.isobar.cli.manifests.Yaml.REPOSITORY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** docker-compose.yml, observability/ and k8s/. */
class CheckedInFilesTest {
  private static final Path DEMO = REPOSITORY.resolve("scenarios/demo.yaml");
  private static final String REMEDY =
      """
      out of date, so run:
        ./isobar manifests scenarios/demo.yaml --force --traffic --for compose --out .
        ./isobar manifests scenarios/demo.yaml --force --traffic --for k8s --out k8s --observability observability
      """;

  @TempDir Path out;

  @Test
  void theyAreTheOutputForTheDemo() throws IOException {
    Files.copy(REPOSITORY.resolve("Dockerfile"), out.resolve("Dockerfile"));
    run("manifests", DEMO, "--traffic", "--for", "compose", "--out", out);
    Path shared = out.resolve("observability");
    run(
        "manifests",
        DEMO,
        "--traffic",
        "--for",
        "k8s",
        "--out",
        out.resolve("k8s"),
        "--observability",
        shared);

    for (Path file : filesIn(out)) {
      assertThat(REPOSITORY.resolve(file))
          .as("%s is %s", file, REMEDY)
          .hasSameTextualContentAs(out.resolve(file));
    }
    assertThat(filesIn(REPOSITORY.resolve("k8s"))).isEqualTo(filesIn(out.resolve("k8s")));
    assertThat(filesIn(REPOSITORY.resolve("observability/grafana")))
        .isEqualTo(filesIn(shared.resolve("grafana")));
  }

  @Test
  void composePublishesPortsOnLoopbackOnly() throws IOException {
    assertThat(Yaml.composeServices(REPOSITORY).findValues("ports"))
        .flatMap(Yaml::strings)
        .hasSize(3)
        .allMatch(port -> port.startsWith("127.0.0.1:"));
  }

  @Test
  void composeBringsEveryLastingServiceBackAfterAReboot() throws IOException {
    assertThat(Yaml.composeServices(REPOSITORY).properties())
        .filteredOn(
            service -> !service.getValue().get("restart").asString().equals("unless-stopped"))
        .map(Map.Entry::getKey)
        .containsExactly("secrets");
  }

  @Test
  void composeLimitsEveryServiceAndFitsInFourGibibytes() throws IOException {
    int mebibytes =
        Yaml.composeServices(REPOSITORY)
            .valueStream()
            .map(service -> service.get("mem_limit").asString())
            .mapToInt(limit -> Integer.parseInt(limit.replaceAll("\\D*(\\d+)m}?", "$1")))
            .sum();

    assertThat(mebibytes).isLessThanOrEqualTo(4096);
  }

  @Test
  void composeAndKubernetesRunTheSameVersions() throws IOException {
    JsonNode services = Yaml.composeServices(REPOSITORY);

    assertThat(REPOSITORY.resolve("k8s/postgres.yaml"))
        .content()
        .contains(services.at("/postgres/image").asString());
    assertThat(REPOSITORY.resolve("k8s/monitoring.yaml"))
        .content()
        .contains(
            services.at("/prometheus/image").asString(), services.at("/grafana/image").asString());
  }

  @Test
  void theShardsOfTheIndexedJobMergeIntoTheResultOfOneMachine() throws IOException {
    JsonNode job = Yaml.documents(REPOSITORY.resolve("k8s/study/compare.yaml")).get(1).get("spec");
    Path small =
        Files.writeString(
            out.resolve("small.yaml"),
            """
            sites: [{name: a, count: 2, coresPerProcessor: 2}]
            workload: [generate: {count: 20, ratePerSecond: 3, duration: 1s}]
            """);
    List<String> arguments =
        Yaml.strings(job.at("/template/spec/containers/0/args")).stream()
            .map(argument -> argument.replace("/etc/isobar/scenario.yaml", small.toString()))
            .map(argument -> argument.replace("/shards", out.resolve("shards").toString()))
            .toList();

    for (int index = 0; index < job.get("completions").asInt(); index++) {
      String shard = String.valueOf(index);
      run(arguments.stream().map(each -> each.replace("$(JOB_COMPLETION_INDEX)", shard)).toArray());
    }
    String merged = run("merge", out.resolve("shards"), "--out", out.resolve("report"));

    assertThat(merged)
        .contains("forecast-pack")
        .isEqualTo(run(arguments.stream().filter(each -> !each.startsWith("--shard")).toArray()));
  }

  private static String run(Object... arguments) {
    Invocation run = Invocation.of(arguments);
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(
              file -> Files.isRegularFile(file) && !file.getFileName().toString().startsWith("."))
          .map(folder::relativize)
          .sorted()
          .toList();
    }
  }
}
