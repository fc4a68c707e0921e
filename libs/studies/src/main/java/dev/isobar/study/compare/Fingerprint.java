package dev.isobar.study.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A 64-bit checksum of inputs, so that rounds made from other inputs are never reused. */
final class Fingerprint {
  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();
  private final ByteBuffer numbers = ByteBuffer.allocate(7 * Long.BYTES);

  void add(Object described) {
    add((described + "\n").getBytes(UTF_8));
  }

  void addJob(Job job) {
    numbers.clear();
    numbers.putLong(job.arrival()).putLong(job.duration()).putLong(job.cores());
    numbers.putLong(job.estimate()).putLong(job.patience());
    numbers.putInt(job.origin()).putInt(job.kind().ordinal());
    numbers.putInt(job.id().hashCode()).putInt(String.valueOf(job.group()).hashCode());
    add(numbers.array());
    if (!job.options().equals(JobOptions.NONE)) {
      add(job.options());
    }
  }

  /** The jars and folders that these classes came from. */
  void addCodeOf(List<Class<?>> types) {
    types.stream()
        .flatMap(Fingerprint::locations)
        .map(URL::toString)
        .distinct()
        .forEach(this::addCode);
  }

  /** A plugin's class loader also has the jars that the plugin needs. */
  private static Stream<URL> locations(Class<?> type) {
    if (type.getClassLoader() instanceof URLClassLoader plugins
        && !plugins.equals(Fingerprint.class.getClassLoader())) {
      return Stream.of(plugins.getURLs());
    }
    return Stream.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .filter(Objects::nonNull);
  }

  /** By content, since building the same code again changes its dates. */
  private void addCode(String location) {
    if (!location.startsWith("file:")) {
      // Such as a jar within a jar, which only its own class loader can read.
      add(location);
      return;
    }
    Path code = Path.of(URI.create(location));
    try {
      if (Files.isRegularFile(code)) {
        try (ZipFile entries = new ZipFile(code.toFile())) {
          add(entries.stream().mapToLong(ZipEntry::getCrc).sum());
        }
      } else if (Files.isDirectory(code)) {
        try (Stream<Path> files = Files.walk(code)) {
          for (Path file :
              files.filter(one -> one.toString().endsWith(".class")).sorted().toList()) {
            add(Files.readAllBytes(file));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + code + ": " + e.getMessage(), e);
    }
  }

  String hex() {
    return HexFormat.of().toHexDigits(high.getValue() << Integer.SIZE | low.getValue());
  }

  private void add(byte[] bytes) {
    high.update(bytes);
    low.update(bytes);
  }
}
