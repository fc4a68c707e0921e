package dev.isobar.core.model;

/** The user's mistake, not the program's: exit status 2 or a 4xx answer, with no stack trace. */
public class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, Throwable cause) {
    super(message, cause);
  }
}
