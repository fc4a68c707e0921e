package dev.isobar.broker.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.isobar.kit.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/**
 * A PostgreSQL for one test class: a container, else a cluster from Debian's programs, else none.
 */
public record TestPostgres(String url, String user, String password, AutoCloseable stop) {
  private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

  public static TestPostgres start() throws Exception {
    if (DockerClientFactory.instance().isDockerAvailable()) {
      PostgreSQLContainer container = new PostgreSQLContainer("postgres:18.6");
      try {
        container.start();
        return new TestPostgres(
            container.getJdbcUrl(), container.getUsername(), container.getPassword(), container);
      } catch (RuntimeException noImage) {
        container.close();
      }
    }
    if (Files.isDirectory(DEBIAN)) {
      try (Stream<Path> versions = Files.list(DEBIAN)) {
        Optional<Path> programs =
            versions
                .map(version -> version.resolve("bin"))
                .filter(bin -> Files.exists(bin.resolve("initdb")))
                .findFirst();
        if (programs.isPresent()) {
          return cluster(programs.get());
        }
      }
    }
    return abort("there is neither a container engine with the image, nor " + DEBIAN);
  }

  /** The settings of an empty ledger, in a schema of its own. */
  public Settings newLedger() throws SQLException {
    String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    execute("CREATE SCHEMA " + schema);
    return new Settings(
        Map.of(
            "ISOBAR_DATABASE_URL",
                url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema,
            "ISOBAR_DATABASE_USER", user,
            "ISOBAR_DATABASE_PASSWORD", password));
  }

  /** The settings of a new database, in which these statements have been run. */
  Settings newDatabase(String encoding, String... statements) throws SQLException {
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    execute(
        "CREATE DATABASE %s ENCODING '%s' LOCALE 'C' TEMPLATE template0".formatted(name, encoding));
    TestPostgres other =
        new TestPostgres(url.replaceFirst("/[^/]*$", "/" + name), user, password, stop);
    for (String statement : statements) {
      other.execute(statement);
    }
    return newLedger().with("ISOBAR_DATABASE_URL", other.url);
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, user, password);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static TestPostgres cluster(Path programs) throws Exception {
    Path folder = Files.createTempDirectory("isobar-postgres-");
    List<String> asUser = List.of();
    if (System.getProperty("user.name").equals("root")) {
      // PostgreSQL refuses to run as root.
      UserPrincipal nobody =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
      Files.setOwner(folder, nobody);
      asUser = List.of("runuser", "-u", "nobody", "--");
    }
    int port;
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    Cluster cluster = new Cluster(programs, folder, asUser);
    cluster.run("initdb", "--no-sync", "--auth=trust", "--encoding=UTF8", "--username=isobar");
    cluster.run("pg_ctl", "start", "--log=log", "-o", "-p " + port + " -h 127.0.0.1 -k " + folder);
    return new TestPostgres(
        "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "isobar", "", cluster);
  }

  private record Cluster(Path programs, Path folder, List<String> asUser) implements AutoCloseable {
    void run(String program, String... arguments) throws IOException {
      List<String> command = new ArrayList<>(asUser);
      command.addAll(List.of(programs.resolve(program).toString(), "-D", "data"));
      command.addAll(List.of(arguments));
      Process process =
          new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(output).isZero();
    }

    @Override
    public void close() throws IOException {
      run("pg_ctl", "stop", "--mode=immediate");
      FileSystemUtils.deleteRecursively(folder);
    }
  }
}
