package dev.isobar.kit.host;

import org.jspecify.annotations.Nullable;

/** Something that is needed is away for now. Trying again later may help. */
public class Unavailable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unavailable(String message) {
    this(message, null);
  }

  public Unavailable(String message, @Nullable Throwable cause) {
    super(message, cause, false, false);
  }
}
