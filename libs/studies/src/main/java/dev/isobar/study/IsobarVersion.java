package dev.isobar.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * Isobar's version. It is a resource, since a program that repackages Isobar has its own manifest.
 */
public final class IsobarVersion {
  private IsobarVersion() {}

  public static String number() {
    try (InputStream text =
        requireNonNull(IsobarVersion.class.getResourceAsStream("version.txt"))) {
      return new String(text.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
