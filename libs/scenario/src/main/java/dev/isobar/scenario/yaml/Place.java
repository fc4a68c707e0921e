package dev.isobar.scenario.yaml;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;

/** Where something was written: a line of a file or, with line 0, a whole file or an option. */
public record Place(String source, long line) {
  public BadInput error(String problem) {
    return new BadInput(this + ": " + problem);
  }

  public BadInput error(InvalidField invalid) {
    return error(invalid.field() + " " + invalid.problem());
  }

  @Override
  public String toString() {
    return line == 0 ? source : source + ", line " + line;
  }
}
