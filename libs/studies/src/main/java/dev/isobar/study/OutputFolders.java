package dev.isobar.study;

import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folders of a report and of saved rounds. */
public final class OutputFolders {
  private OutputFolders() {}

  public static void create(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInput("cannot make the folder " + folder + "; choose another with --out", e);
    }
  }
}
