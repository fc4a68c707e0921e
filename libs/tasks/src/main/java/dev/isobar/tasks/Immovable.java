package dev.isobar.tasks;

/** Why a task cannot be captured or resumed, as a message for its author. */
final class Immovable extends Exception {
  private static final long serialVersionUID = 1;

  Immovable(String reason) {
    super(reason);
  }

  Immovable(String reason, Throwable cause) {
    super(reason, cause);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
