package dev.isobar.cli.manifests;

import dev.isobar.cli.ScenarioOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Writes the files that run a scenario's federation in containers. */
@Command(
    name = "manifests",
    description = "Write Docker Compose or Kubernetes files for a scenario's sites.",
    sortOptions = false)
public final class ManifestsCommand implements Subcommand {
  private enum Target {
    COMPOSE,
    K8S
  }

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--for", required = true, paramLabel = "compose|k8s")
  private String target = "";

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "Made if missing.")
  private Path out = Path.of("");

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description = "Isobar's image. Default: ${DEFAULT-VALUE}, as built from its Dockerfile.")
  private String image = Deployment.LOCAL_IMAGE;

  @Option(
      names = "--observability",
      paramLabel = "DIR",
      description = "For k8s: use this folder of dashboards and alerts, and write no copy.")
  private @Nullable Path observability;

  @Option(names = "--traffic", description = "Add a container that plays the scenario's workload.")
  private boolean traffic;

  @Option(
      names = "--force",
      description = "Also replace files that were edited, or made by others.")
  private boolean force;

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Override
  public Integer call() throws IOException {
    Target chosen = Labels.parse(Target.class, "--for", target);
    checkOptions(chosen);
    ScenarioFile file = scenario.file();
    Deployment deployment =
        Deployment.of(
            file, file.scenario(scenario.plugins().catalog()), scenario.path(), image, traffic);
    Platform platform =
        switch (chosen) {
          case COMPOSE -> new Compose(deployment, out);
          case K8S -> new Kubernetes(deployment, out, observability);
        };
    int written = new OutputFolder(out, file.inputs()).write(platform.files(), force);

    PrintWriter err = spec.commandLine().getErr();
    deployment.warnings().forEach(warning -> err.println("warning: " + warning));
    err.flush();
    PrintWriter result = spec.commandLine().getOut();
    result.println("Wrote " + written + (written == 1 ? " file" : " files") + ". To start:");
    if (image.equals(Deployment.LOCAL_IMAGE)) {
      result.println("  docker build -t " + image + " .    # once, in a clone of Isobar");
    }
    platform.startCommands().forEach(command -> result.println("  " + command));
    result.flush();
    return 0;
  }

  private void checkOptions(Target chosen) {
    InvalidField.require(
        image.matches("[a-z0-9][\\w./:@-]*"),
        "--image",
        "must be an image's name, such as example.org/isobar:1");
    InvalidField.require(
        scenario.plugins().jars().isEmpty() || !image.equals(Deployment.LOCAL_IMAGE),
        "--plugins",
        "needs --image, naming an image that has those jars in /opt/isobar/plugins");
    if (observability != null) {
      InvalidField.require(chosen == Target.K8S, "--observability", "is only for k8s");
      InvalidField.require(
          Files.isRegularFile(observability.resolve("kustomization.yaml")),
          "--observability",
          "must be a folder like Isobar's observability/, with its kustomization.yaml");
    }
  }
}
