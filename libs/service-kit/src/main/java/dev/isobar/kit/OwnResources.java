package dev.isobar.kit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.Resource;
import org.springframework.core.io.UrlResource;
import org.springframework.util.StringUtils;

/**
 * Finds the {@code application.yml} of one application's own jar. Under {@code isobar up} and in
 * the image, all three are on one class path.
 */
final class OwnResources extends DefaultResourceLoader {
  static final String APPLICATION_YML = "classpath:/application.yml";

  private final Class<?> application;

  OwnResources(Class<?> application) {
    super(application.getClassLoader());
    this.application = application;
  }

  @Override
  public Resource getResource(String location) {
    if (!location.equals(APPLICATION_YML)) {
      return super.getResource(location);
    }
    URL classFile = requireNonNull(application.getResource(application.getSimpleName() + ".class"));
    String root = "../".repeat(StringUtils.countOccurrencesOf(application.getName(), "."));
    try {
      return new UrlResource(classFile).createRelative(root + "application.yml");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
