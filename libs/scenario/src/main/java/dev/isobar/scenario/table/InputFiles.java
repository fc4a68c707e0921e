package dev.isobar.scenario.table;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Opens the user's files, and says in plain words why one cannot be read. */
public final class InputFiles {
  private InputFiles() {}

  public static InputStream open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new BadInput(file + " is a folder, not a file");
    }
    return Files.newInputStream(file);
  }

  /** The same, unpacked if it is gzipped. The stream supports a mark. */
  public static InputStream openUnpacked(Path file) throws IOException {
    return Cursor.unpacked(file, open(file));
  }

  public static BadInput unreadable(Path file, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "there is no such file"
            : cause instanceof AccessDeniedException
                ? "permission denied"
                : requireNonNullElse(cause.getMessage(), "it ends too soon");
    return new BadInput("cannot read " + file + ": " + reason, cause);
  }
}
