package dev.isobar.kit.settings;

import dev.isobar.client.Secret;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.scenario.file.ScenarioFile;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.logging.LogLevel;

/**
 * The settings of every service.
 *
 * @param scenario the scenario file; the demo if it is not set
 * @param secret what calls between services need
 * @param address the default of {@code server.address}
 * @param port the default of {@code server.port}; 0 is any free port
 * @param plugins jars with policies
 * @param logLevel of Isobar's own loggers
 */
@ConfigurationProperties(Setting.PREFIX)
public record ServiceProperties(
    @Nullable String scenario,
    @Nullable Secret secret,
    @Nullable String secretFile,
    @Nullable InetAddress address,
    @Nullable Integer port,
    @DefaultValue List<String> plugins,
    @Nullable LogLevel logLevel) {
  public static final int MAX_PORT = 65_535;

  public ServiceProperties {
    new Setting("port").requireBetween(port, 0, MAX_PORT);
  }

  public Secret federationSecret() {
    Setting setting = new Setting("secret");
    return setting
        .token(secret, secretFile)
        .orElseThrow(() -> setting.invalid("or ISOBAR_SECRET_FILE must be set"));
  }

  /** Reads the scenario and loads the plugins. */
  public FederationConfig federation() {
    return FederationConfig.of(
        scenario == null ? ScenarioFile.demo() : ScenarioFile.read(Path.of(scenario)),
        PolicyCatalog.withPlugins(Setting.paths(plugins)));
  }
}
