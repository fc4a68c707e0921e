package dev.isobar.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class CheckTest {
  @Test
  void aSoundPolicyPasses() {
    Invocation run = Invocation.of("check", "power-of-two+idle-timeout:after=5s", "--seeds", 3);

    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("passes on 3 random federations");
  }

  @Test
  void aPluginThatForgetsJobsFailsWithTheSeedThatShowsIt(@TempDir Path folder) throws IOException {
    Path jar = forgetfulPlugin(folder);

    Invocation run =
        Invocation.of("check", "forgetful", "--plugins", jar, "--seed", 5, "--seeds", 2);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("never places job", "--seed 5 --seeds 1");
  }

  @Test
  void aRunThatFailsStillExplainsItsJob(@TempDir Path folder) throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("s.yaml"),
            "{sites: [{name: a}], workload: [{jobs: [{id: x, duration: 1}]}]}");

    Invocation run =
        Invocation.of(
            "simulate",
            scenario,
            "--policy",
            "forgetful",
            "--plugins",
            forgetfulPlugin(folder),
            "--explain",
            "x");

    assertThat(run.status()).isNotZero();
    assertThat(run.out()).contains("Job x", "handed to a balancer");
    assertThat(run.err()).contains("never places job x");
  }

  private static Path forgetfulPlugin(Path folder) throws IOException {
    Path jar = folder.resolve("plugin.jar");
    try (ZipOutputStream entries = new ZipOutputStream(Files.newOutputStream(jar))) {
      entries.putNextEntry(new ZipEntry("META-INF/services/" + PolicyProvider.class.getName()));
      entries.write(Forgetful.class.getName().getBytes(StandardCharsets.UTF_8));
    }
    return jar;
  }

  /** Holds every job for ever. */
  public static final class Forgetful implements PolicyProvider<NoParameters> {
    @Override
    public String name() {
      return "forgetful";
    }

    @Override
    public String summary() {
      return "Places nothing.";
    }

    @Override
    public NoParameters defaults() {
      return new NoParameters();
    }

    @Override
    public Policy create(PolicyContext context, NoParameters parameters) {
      return jobs -> {};
    }
  }
}
