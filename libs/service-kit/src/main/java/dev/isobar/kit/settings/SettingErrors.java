package dev.isobar.kit.settings;

import dev.isobar.client.Secret;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.Ordered;
import org.springframework.util.ClassUtils;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Words a failed start for the operator. Unlike Boot's own reports, it never quotes a secret. */
public final class SettingErrors implements SpringBootExceptionReporter, Ordered {
  private static final Logger LOG = LoggerFactory.getLogger(SettingErrors.class);

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public boolean reportException(Throwable failure) {
    Optional<BadInput> explained = explain(failure);
    explained.ifPresent(bad -> LOG.error("cannot start: {}", bad.getMessage()));
    return explained.isPresent();
  }

  /** Empty if the failure is not the operator's to mend. */
  public static Optional<BadInput> explain(Throwable failure) {
    return cause(failure, BadInput.class)
        .or(() -> cause(failure, BindException.class).map(SettingErrors::wrongType))
        .or(() -> cause(failure, MarkedYAMLException.class).map(SettingErrors::badYaml))
        .or(() -> cause(failure, PortInUseException.class).map(SettingErrors::portInUse))
        .or(() -> cause(failure, java.net.BindException.class).map(SettingErrors::cannotListen));
  }

  private static BadInput wrongType(BindException failure) {
    Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(failure.getTarget().getType().toClass());
    String name =
        KnownSettings.find(failure.getName())
            .map(Setting::name)
            .orElse(failure.getName().toString());
    if (type == Secret.class) {
      return new InvalidField(name, "must be text; put it in quotes");
    }
    ConfigurationProperty given = failure.getProperty();
    return new InvalidField(
        name,
        "must be " + describe(type) + (given == null ? "" : ", not '" + given.getValue() + "'"));
  }

  private static String describe(Class<?> type) {
    if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants());
    }
    return Map.<Class<?>, String>of(
            Integer.class, "a whole number",
            Double.class, "a number",
            Boolean.class, "true or false",
            InetAddress.class, "an address of this machine")
        .getOrDefault(type, "a valid " + type.getSimpleName());
  }

  /** The parser's own message quotes the line, which may hold a secret. */
  private static BadInput badYaml(MarkedYAMLException failure) {
    return new BadInput(
        "a configuration file is not valid YAML at line "
            + (failure.getProblemMark().getLine() + 1));
  }

  private static BadInput portInUse(PortInUseException failure) {
    return new BadInput(
        "cannot listen on port "
            + failure.getPort()
            + ": it is in use. Is Isobar running already?");
  }

  private static BadInput cannotListen(java.net.BindException failure) {
    return new BadInput(
        "cannot listen: "
            + failure.getMessage()
            + ". Check ISOBAR_ADDRESS and ISOBAR_PORT, or server.address and server.port");
  }

  private static <T> Optional<T> cause(Throwable failure, Class<T> type) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (type.isInstance(cause)) {
        return Optional.of(type.cast(cause));
      }
    }
    return Optional.empty();
  }
}
