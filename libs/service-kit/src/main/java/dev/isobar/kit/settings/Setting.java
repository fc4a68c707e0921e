package dev.isobar.kit.settings;

import dev.isobar.client.Secret;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.TimeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One {@code isobar.*} property. Its errors name both the variable and the property. */
public record Setting(String key) {
  public static final String PREFIX = "isobar";

  public String variable() {
    return (PREFIX + "_" + key).replace('-', '_').toUpperCase(Locale.ROOT);
  }

  /** Such as {@code ISOBAR_MAX_CALLS (isobar.max-calls)}. */
  public String name() {
    return variable() + " (" + PREFIX + "." + key + ")";
  }

  public InvalidField invalid(String problem) {
    return new InvalidField(name(), problem);
  }

  public void require(boolean valid, String problem) {
    InvalidField.require(valid, name(), problem);
  }

  /** A value that is not set passes. */
  void requireBetween(@Nullable Number value, double least, double most) {
    if (value != null) {
      InvalidField.requireBetween(name(), value.doubleValue(), least, most);
    }
  }

  /** Reads a time as scenarios write it, such as {@code 1.5h}. */
  Duration time(String text) {
    return Duration.of(TimeText.parse(name(), text), ChronoUnit.MICROS);
  }

  /** The value itself, or the content of the file that the setting {@code KEY-file} names. */
  Optional<Secret> secret(@Nullable Secret value, @Nullable String file) {
    if (file == null) {
      return Optional.ofNullable(value);
    }
    Setting fileSetting = new Setting(key + "-file");
    require(value == null, "and " + fileSetting.name() + " are both set");
    try {
      String content = Files.readString(Path.of(file)).strip();
      fileSetting.require(!content.isEmpty(), "names an empty file, " + file);
      return Optional.of(new Secret(content));
    } catch (IOException e) {
      throw fileSetting.invalid("names a file that cannot be read, " + file);
    }
  }

  /** A secret that is sent as a bearer token. */
  Optional<Secret> token(@Nullable Secret value, @Nullable String file) {
    Optional<Secret> token = secret(value, file);
    require(
        token.isEmpty() || token.get().reveal().matches("[!-~]{1,1000}"),
        "must be 1 to 1000 printable ASCII characters, with no spaces");
    return token;
  }

  static List<Path> paths(List<String> names) {
    return names.stream().filter(name -> !name.isEmpty()).map(Path::of).toList();
  }
}
