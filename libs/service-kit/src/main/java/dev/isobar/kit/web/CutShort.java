package dev.isobar.kit.web;

/**
 * An answer that has begun cannot be finished. The connection is broken, so that no client takes
 * the part for the whole.
 */
public final class CutShort extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CutShort(Exception cause) {
    super("an answer was cut short: " + cause.getMessage(), cause);
  }
}
