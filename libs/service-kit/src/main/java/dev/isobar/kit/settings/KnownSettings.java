package dev.isobar.kit.settings;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Finds misspelled settings. Boot's {@code ignoreUnknownFields} cannot, because three records share
 * the prefix.
 */
public final class KnownSettings {
  private static final Logger LOG = LoggerFactory.getLogger(KnownSettings.class);
  private static final ConfigurationPropertyName PREFIX =
      ConfigurationPropertyName.of(Setting.PREFIX);

  static final List<Setting> ALL =
      Stream.of(ServiceProperties.class, SiteProperties.class, BrokerProperties.class)
          .flatMap(type -> Arrays.stream(type.getRecordComponents()))
          .map(component -> new Setting(DataObjectPropertyName.toDashedForm(component.getName())))
          .toList();

  private KnownSettings() {}

  /**
   * Throws {@link BadInput} for an unknown key under {@code isobar}. An unknown variable is only
   * logged, because Compose, Kubernetes and users' scripts set {@code ISOBAR_*} ones of their own.
   */
  public static void check(ConfigurableEnvironment environment) {
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      if (source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource variables) {
        Arrays.stream(variables.getPropertyNames()).forEach(KnownSettings::warnIfUnknown);
      } else if (source instanceof IterableConfigurationPropertySource names) {
        names.stream().filter(PREFIX::isAncestorOf).forEach(KnownSettings::requireKnown);
      }
    }
  }

  /** The setting that a property is, or is a list entry of. */
  static Optional<Setting> find(ConfigurationPropertyName name) {
    ConfigurationPropertyName whole = name.isLastElementIndexed() ? name.getParent() : name;
    return ALL.stream().filter(setting -> PREFIX.append(setting.key()).equals(whole)).findFirst();
  }

  static boolean isVariable(String name) {
    // Boot also accepts a variable without the underscores between words.
    String letters = name.replace("_", "");
    return ALL.stream().anyMatch(setting -> setting.variable().replace("_", "").equals(letters));
  }

  private static void requireKnown(ConfigurationPropertyName name) {
    if (find(name).isEmpty()) {
      throw new InvalidField(
          name.toString(), unknown(name.toString(), setting -> PREFIX + "." + setting.key()));
    }
  }

  private static void warnIfUnknown(String variable) {
    if (variable.startsWith(Settings.VARIABLE_PREFIX) && !isVariable(variable)) {
      LOG.warn("{} {}", variable, unknown(variable, Setting::variable));
    }
  }

  private static String unknown(String name, Function<Setting, String> spelling) {
    return "is not a known setting; " + Spelling.hint(name, ALL.stream().map(spelling).toList());
  }
}
