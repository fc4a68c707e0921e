package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.BrokerApplication;
import dev.isobar.broker.BrokerService;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A broker with no sites, so that its jobs stay as they were accepted, and raw HTTP to it. */
final class LoneBroker implements AutoCloseable {
  static final String SECRET = "the-federations-secret";

  /** An answer. Header names are in lower case. */
  record Answer(int status, Map<String, String> headers, String text) {
    JsonNode json() {
      return JsonMapper.shared().readTree(text);
    }

    String at(String pointer) {
      return json().at(pointer).asString();
    }
  }

  final BrokerService service;
  private final Path folder;

  LoneBroker(Map<String, String> more) throws IOException {
    this(new Settings(more), 0);
  }

  private LoneBroker(Settings more, int port) throws IOException {
    folder = Files.createTempDirectory("isobar-test-");
    Settings settings =
        more.with("ISOBAR_PORT", "" + port)
            .with("ISOBAR_SECRET", SECRET)
            .with("ISOBAR_DATA", folder.toString());
    String yaml =
        "sites: [{name: eu, coresPerProcessor: 4, features: [gpu]}, {name: us, coresPerProcessor: 4}]";
    service =
        BrokerApplication.open(
            FederationConfig.of(ScenarioFile.parse(yaml, folder), PolicyCatalog.installed()),
            settings,
            null);
    start();
  }

  void start() {
    service.start();
    await(service::isReady);
  }

  /** One that a standby can relay to, or that relays as a standby. */
  static LoneBroker withUrl(Settings more) throws IOException {
    int port;
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    return new LoneBroker(more.with("ISOBAR_URL", "http://127.0.0.1:" + port), port);
  }

  void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(service.fatal()).isNotDone();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
  }

  Answer get(String path, String... headers) {
    return send("GET", path, new byte[0], headers);
  }

  /** Single quotes stand for double ones. */
  Answer send(String method, String path, String json, String... headers) {
    return send(method, path, json.replace('\'', '"').getBytes(UTF_8), headers);
  }

  /** On a socket, because HTTP clients will not send a foreign Host or a malformed path. */
  Answer send(String method, String path, byte[] body, String... headers) {
    try (Socket socket = request(method, path, body, headers)) {
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      List<String> lines = parts[0].lines().toList();
      Map<String, String> fields = new HashMap<>();
      lines.stream()
          .skip(1)
          .map(line -> line.split(": ", 2))
          .forEach(field -> fields.put(field[0].toLowerCase(Locale.ROOT), field[1]));
      return new Answer(Integer.parseInt(lines.get(0).substring(9, 12)), fields, parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In HTTP/1.0, whose answers are not chunked. Headers are names and values in turn. */
  Socket request(String method, String path, byte[] body, String... headers) throws IOException {
    Map<String, String> fields =
        new HashMap<>(
            Map.of(
                "Host",
                "localhost",
                "Content-Type",
                "application/json",
                "Content-Length",
                "" + body.length));
    for (int index = 0; index < headers.length; index += 2) {
      fields.put(headers[index], headers[index + 1]);
    }
    StringBuilder head = new StringBuilder(method + " " + path + " HTTP/1.0\r\n");
    fields.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.url().getPort());
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
    socket.getOutputStream().write(body);
    return socket;
  }

  @Override
  public void close() throws IOException {
    service.close();
    FileSystemUtils.deleteRecursively(folder);
  }
}
