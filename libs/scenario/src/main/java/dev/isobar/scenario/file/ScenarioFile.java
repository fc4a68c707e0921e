package dev.isobar.scenario.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Network;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.keys.ScenarioKeys;
import dev.isobar.scenario.table.InputFiles;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Setting;
import dev.isobar.scenario.yaml.YamlReader;
import dev.isobar.scenario.yaml.YamlWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario as written, with any changes from the command line. It never changes, and every
 * mistake in it is a {@link BadInput} that names the file, the line and the field.
 */
public final class ScenarioFile {
  private final Node tree;
  private final String defaultName;
  private final Path folder;
  private final List<Path> own;
  private @Nullable ScenarioKeys reader;

  private ScenarioFile(Node tree, String defaultName, Path folder, List<Path> own) {
    this.own = own;
    this.tree = tree;
    this.defaultName = defaultName;
    this.folder = folder;
  }

  public static ScenarioFile read(Path file) {
    try (InputStream bytes = InputFiles.open(file)) {
      String name = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
      return new ScenarioFile(
          YamlReader.read(bytes, file.toString()), name, file.resolveSibling(""), List.of(file));
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    }
  }

  /** The demo, which is packaged with the program. */
  public static ScenarioFile demo() {
    try (InputStream bytes = requireNonNull(ScenarioFile.class.getResourceAsStream("demo.yaml"))) {
      return new ScenarioFile(YamlReader.read(bytes, "demo.yaml"), "demo", Path.of(""), List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A scenario from text, whose paths are relative to {@code folder}. */
  public static ScenarioFile parse(String yaml, Path folder) {
    return new ScenarioFile(YamlReader.read(yaml, "scenario"), "scenario", folder, List.of());
  }

  /**
   * A copy with the YAML {@code value} at {@code path}, such as {@code sites.eu.servers}. An entry
   * of a list is named by its name, its position from 0, or {@code *}. The value null removes.
   */
  public ScenarioFile with(String path, String value) {
    Node changed = new Setting(path, value).applyTo(tree, ScenarioKeys.KEYS);
    return new ScenarioFile(changed, defaultName, folder, own);
  }

  /** Checks and builds the scenario. It opens no trace, unless sites are derived from one. */
  public Scenario scenario() {
    return reader().scenario(defaultName);
  }

  /** The same, with the policies' names and parameters checked too. */
  public Scenario scenario(PolicyCatalog catalog) {
    reader().checkPolicies(catalog);
    return scenario();
  }

  /** The same for two files exactly when they describe the same sites, network and rules. */
  public String federationDigest() {
    Federation federation = reader().federation();
    Network network = federation.network();
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      Stream.of(
              federation.sites(),
              network.links(),
              List.of(
                  network.defaultDelay(),
                  network.defaultLoss(),
                  network.defaultBandwidth(),
                  federation.rules()))
          .flatMap(List::stream)
          .forEach(part -> digest.update((part + "\n").getBytes(StandardCharsets.UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  /** The scenario with its changes, as text. Its paths are relative to {@link #folder}. */
  public String yaml() {
    return YamlWriter.write(ScenarioKeys.named(tree, defaultName));
  }

  public Path folder() {
    return folder;
  }

  /** Whether any carbon or price comes from a file. */
  public boolean readsSeriesFiles() {
    return reader().readsSeriesFiles();
  }

  /** The scenario's own file, if it has one, and the traces and hourly series that it reads. */
  public List<Path> inputs() {
    return Stream.concat(own.stream(), reader().files().stream()).toList();
  }

  /**
   * The same federation, with the same digest, in a form that needs no other file: derived sites
   * and hourly series are written out, and traces are left out of the workload.
   */
  public ScenarioFile standalone() {
    return new ScenarioFile(reader().standalone(), defaultName, folder, own);
  }

  private synchronized ScenarioKeys reader() {
    if (reader == null) {
      reader = new ScenarioKeys(tree, folder);
    }
    return reader;
  }
}
