package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A service in a process of its own, started in a folder with only the given variables. */
final class ServiceProcess implements AutoCloseable {
  private final Process process;
  private final Path output;
  private final Path log;

  private ServiceProcess(
      List<String> launch, Path folder, Map<String, String> variables, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(launch);
    command.addAll(List.of(arguments));
    output = Files.createTempFile(folder, "output", ".txt");
    log = Files.createTempFile(folder, "log", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    process = builder.redirectOutput(output.toFile()).redirectError(log.toFile()).start();
  }

  /**
   * By {@code java -jar} of the executable jar of {@code broker}, {@code balancer} or {@code node}.
   */
  static ServiceProcess ofJar(
      String role, Path folder, Map<String, String> variables, String... arguments)
      throws IOException {
    String name =
        "isobar-%s-service-%s-exec.jar".formatted(role, System.getProperty("isobar.version"));
    Path jar = Path.of("../..", role + "-service", "target", name).toAbsolutePath();
    return new ServiceProcess(List.of("-jar", jar.toString()), folder, variables, arguments);
  }

  /** From a class path that holds all three services, as the image's does. */
  static ServiceProcess ofClass(
      Class<?> main, Path folder, Map<String, String> variables, String... arguments)
      throws IOException {
    List<String> launch = List.of("-cp", System.getProperty("java.class.path"), main.getName());
    return new ServiceProcess(launch, folder, variables, arguments);
  }

  /** Waits until the log matches, and returns the first group. */
  String awaitLog(String pattern) throws IOException, InterruptedException {
    while (true) {
      boolean alive = process.isAlive();
      Matcher found = Pattern.compile(pattern).matcher(log());
      if (found.find()) {
        return found.group(1);
      }
      assertThat(alive).as(log()).isTrue();
      Thread.sleep(50);
    }
  }

  URI awaitUrl() throws IOException, InterruptedException {
    return URI.create(awaitLog("listens on (http://[\\d.]+:\\d+)\\D"));
  }

  /** Sends SIGTERM. */
  void terminate() {
    process.destroy();
  }

  int awaitExit() throws InterruptedException {
    return process.waitFor();
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  String output() throws IOException {
    return Files.readString(output);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
