package dev.isobar.cli;

import dev.isobar.study.IsobarVersion;
import picocli.CommandLine.IVersionProvider;

/** What {@code --version} prints. */
final class Version implements IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {"isobar " + IsobarVersion.number()};
  }
}
