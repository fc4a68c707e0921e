package dev.isobar.kit.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * A set of {@code ISOBAR_*} variables, which is all the configuration of a service that is started
 * inside another program. An empty variable is not set.
 */
public final class Settings {
  public static final Settings NONE = new Settings(Map.of());

  static final String VARIABLE_PREFIX = "ISOBAR_";

  private final Map<String, String> variables = new HashMap<>();

  /** Leaves out the variables that are not Isobar's. */
  public Settings(Map<String, String> given) {
    given.forEach(
        (name, value) -> {
          if (name.startsWith(VARIABLE_PREFIX) && !value.isBlank()) {
            variables.put(name, value.strip());
          }
        });
  }

  public static Settings ofEnvironment() {
    return new Settings(System.getenv());
  }

  public Settings with(String name, String value) {
    Map<String, String> changed = new HashMap<>(variables);
    changed.put(name, value);
    return new Settings(changed);
  }

  public Settings withDefault(String name, String value) {
    return has(name) ? this : with(name, value);
  }

  public boolean has(String name) {
    return variables.containsKey(name);
  }

  /** Leaves out the variables that no service reads. */
  public Settings known() {
    Map<String, String> known = new HashMap<>(variables);
    known.keySet().removeIf(name -> !KnownSettings.isVariable(name));
    return new Settings(known);
  }

  /** Reads one of this package's records, or throws a {@link BadInput} that names the setting. */
  public <T> T bind(Class<T> properties) {
    try {
      return new Binder(ConfigurationPropertySources.from(List.of(asEnvironment(Map.of()))))
          .bindOrCreate(Setting.PREFIX, properties);
    } catch (BindException e) {
      throw SettingErrors.explain(e).orElseThrow(() -> e);
    }
  }

  /** These variables in place of the {@code ISOBAR_*} ones among {@code others}. */
  public PropertySource<?> asEnvironment(Map<String, String> others) {
    Map<String, Object> all = new HashMap<>(others);
    all.keySet().removeIf(name -> name.startsWith(VARIABLE_PREFIX));
    all.putAll(variables);
    return new SystemEnvironmentPropertySource(
        StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, all);
  }
}
