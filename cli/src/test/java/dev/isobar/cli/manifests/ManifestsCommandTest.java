package dev.isobar.cli.manifests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ManifestsCommandTest {
  private static final List<String> ODD_NAMES =
      List.of(
          "EU!",
          "eu",
          "eu-2",
          "São Paulo",
          "東京",
          "大阪",
          "no",
          "007",
          "${HOME} $(PATH)",
          "{{host}}",
          "a\"b\\c: #d",
          "-",
          "x".repeat(200));

  @TempDir Path folder;

  @Test
  void composeTellsEachServiceItsSiteExactlyWhateverTheName() throws IOException {
    assertThat(write(oddSites(), "compose").status()).isZero();

    JsonNode services = Yaml.composeServices(out());
    List<String> nodes =
        services.propertyNames().stream().filter(name -> name.startsWith("node-")).toList();
    assertThat(nodes).allMatch(name -> name.matches("[a-z][a-z0-9-]{0,61}[a-z0-9]"));
    assertThat(nodes).contains("node-eu", "node-eu-2", "node-sao-paulo");
    assertThat(nodes.stream().map(name -> services.at("/" + name + "/environment/ISOBAR_SITE")))
        .map(JsonNode::stringValue)
        .containsExactlyElementsOf(withDollarsDoubled());
    assertThat(services.at("/node-eu/environment/ISOBAR_SITE").stringValue()).isEqualTo("eu");
    assertThat(Files.readString(out().resolve("observability/prometheus/prometheus.yml")))
        .contains(nodes.stream().map(name -> name + ":8080").toList());
  }

  @Test
  void kubernetesTellsEachServiceItsSiteExactlyWhateverTheName() throws IOException {
    assertThat(write(oddSites(), "k8s").status()).isZero();

    assertThat(Yaml.documents(out().resolve("sites.yaml")))
        .filteredOn(object -> object.at("/metadata/name").asString().startsWith("balancer-"))
        .filteredOn(object -> object.get("kind").asString().equals("Deployment"))
        .map(object -> object.at("/spec/template/spec/containers/0/env/0/value").stringValue())
        .containsExactlyElementsOf(withDollarsDoubled());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\\nb", "eu\\u2028us"})
  void aNameThatNoVariableCarriesIsRefused(String name) throws IOException {
    Invocation run =
        write(scenario("sites: [{name: \"" + name + "\", coresPerProcessor: 1}]"), "k8s");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("rename the site");
    assertThat(out()).doesNotExist();
  }

  @Test
  void theCopyOfAScenarioWithATraceIsTheSameFederationAndNeedsNoFile() throws IOException {
    Files.writeString(folder.resolve("jobs.csv"), "arrival,duration\n0,1\n");
    Path scenario =
        scenario("sites: [{name: a, count: 2, coresPerProcessor: 4}]\nworkload: [trace: jobs.csv]");

    Invocation run = write(scenario, "compose", "--traffic");
    write(scenario, "k8s", "--traffic");

    assertThat(run.err()).contains("traces are not copied");
    assertThat(ScenarioFile.read(out().resolve("scenarios/mine.yaml")).federationDigest())
        .isEqualTo(ScenarioFile.read(scenario).federationDigest());
    assertThat(Yaml.composeServices(out()).propertyNames())
        .contains("node-a-1", "balancer-a-2")
        .doesNotContain("traffic");
    assertThat(out().resolve("kustomization.yaml")).content().doesNotContain("traffic");
    assertThat(out().resolve("study/compare.yaml"))
        .content()
        .as("a study must not run on the copy that has no traces")
        .doesNotContain("/etc/isobar/scenario.yaml");
  }

  @Test
  void aWorkloadIsPlayedOnlyOnRequest() throws IOException {
    Path scenario =
        scenario(
            "sites: [{name: a, coresPerProcessor: 4}]\nworkload: [generate: {count: 9, ratePerSecond: 1, duration: 1s}]");

    write(scenario, "compose");
    assertThat(Yaml.composeServices(out()).has("traffic")).isFalse();
    write(scenario, "compose", "--traffic");
    assertThat(Yaml.composeServices(out()).has("traffic")).isTrue();
  }

  @Test
  void nothingIsBuiltInAFolderWithNoDockerfile() throws IOException {
    Invocation run = write(sites("a"), "compose");

    assertThat(Yaml.composeServices(out()).findValues("build")).isEmpty();
    assertThat(run.out()).contains("docker build -t isobar:local");
  }

  @Test
  void aChangeFromTheCommandLineReachesTheContainers() throws IOException {
    write(sites("a"), "compose", "--set", "sites.a.servers=7");

    ScenarioFile copy = ScenarioFile.read(out().resolve("scenarios/mine.yaml"));
    assertThat(copy.scenario().federation().site(0).servers()).isEqualTo(7);
  }

  @Test
  void itReplacesItsOwnEarlierOutput() throws IOException {
    write(sites("a"), "compose");

    assertThat(write(sites("b"), "compose").status()).isZero();
    assertThat(Yaml.composeServices(out()).propertyNames())
        .contains("node-b")
        .doesNotContain("node-a");
  }

  @Test
  void someoneElsesFileStopsItBeforeItWritesAnything() throws IOException {
    Path theirs = Files.createDirectory(out()).resolve("docker-compose.yml");
    Files.writeString(theirs, "mine");

    Invocation run = write(sites("a"), "compose");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("docker-compose.yml", "--force");
    assertThat(theirs).hasContent("mine");
    try (Stream<Path> files = Files.list(out())) {
      assertThat(files).containsExactly(theirs);
    }
  }

  @Test
  void anEditedFileIsReplacedOnlyByForce() throws IOException {
    write(sites("a"), "k8s");
    Path edited = Files.writeString(out().resolve("broker.yaml"), "edited");

    assertThat(write(sites("a"), "k8s").status()).isEqualTo(2);
    assertThat(edited).hasContent("edited");
    assertThat(write(sites("a"), "k8s", "--force").status()).isZero();
    assertThat(edited).hasSameTextualContentAs(Yaml.REPOSITORY.resolve("k8s/broker.yaml"));
  }

  @Test
  void notEvenForceReplacesTheScenarioThatItReads() throws IOException {
    Path source = Files.createDirectories(out().resolve("scenarios")).resolve("mine.yaml");
    Files.copy(sites("a"), source);

    Invocation run = write(source, "compose", "--set", "sites.a.servers=7", "--force");

    assertThat(run.status()).isEqualTo(2);
    assertThat(source).hasSameTextualContentAs(sites("a"));
  }

  @Test
  void aFileWhereAFolderIsNeededIsBadInput() throws IOException {
    Files.writeString(out(), "a file");

    Invocation run = write(sites("a"), "compose", "--force");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("is not a folder");
  }

  @Test
  void anImageFromARegistryIsPulledAndNotBuilt() throws IOException {
    write(sites("a"), "compose", "--image", "example.org:5000/isobar:1");
    write(sites("a"), "k8s", "--image", "example.org:5000/isobar:1");

    JsonNode secrets = Yaml.composeServices(out()).get("secrets");
    assertThat(secrets.get("pull_policy").asString()).isEqualTo("missing");
    assertThat(secrets.has("build")).isFalse();
    JsonNode image =
        Yaml.documents(out().resolve("common/kustomization.yaml")).get(0).at("/images/0");
    assertThat(image.get("newName").asString()).isEqualTo("example.org:5000/isobar");
    assertThat(image.get("newTag").stringValue()).isEqualTo("1");
  }

  @Test
  void aPolicyThatTheServicesWouldRefuseIsRefusedNow() throws IOException {
    Invocation run = write(sites("a"), "k8s", "--set", "policy=nonesuch");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("nonesuch");
  }

  private static List<String> withDollarsDoubled() {
    return ODD_NAMES.stream().map(name -> name.replace("$", "$$")).toList();
  }

  private Path oddSites() throws IOException {
    return sites(ODD_NAMES.toArray(String[]::new));
  }

  private Path sites(String... names) throws IOException {
    Object sites =
        Stream.of(names).map(name -> Map.of("name", name, "coresPerProcessor", 4)).toList();
    return scenario(Json.mapper().writeValueAsString(Map.of("sites", sites)));
  }

  private Path scenario(String text) throws IOException {
    return Files.writeString(folder.resolve("mine.yaml"), text);
  }

  private Path out() {
    return folder.resolve("out");
  }

  private Invocation write(Path scenario, String platform, String... more) {
    Stream<Object> usual = Stream.of("manifests", scenario, "--for", platform, "--out", out());
    return Invocation.of(Stream.concat(usual, Stream.of(more)).toArray());
  }
}
