package dev.isobar.core.message;

/**
 * One custody of one job. Only the broker raises {@code attempt}; each hand-over raises {@code
 * move}. Whatever bears an older stamp than the broker knows has no effect.
 */
public record Stamp(long serial, int attempt, int move) {
  /** Later than any custody of the job. */
  public static Stamp last(long serial) {
    return new Stamp(serial, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  public Stamp handedOver() {
    return new Stamp(serial, attempt, move + 1);
  }

  public Stamp nextAttempt() {
    return new Stamp(serial, attempt + 1, 0);
  }

  /** Later than any custody in this attempt. */
  public Stamp endOfAttempt() {
    return new Stamp(serial, attempt, Integer.MAX_VALUE);
  }

  /** For two stamps of one job. A record's own equals is slow until it has been compiled. */
  public boolean sameCustody(Stamp other) {
    return attempt == other.attempt && move == other.move;
  }

  public boolean after(Stamp other) {
    return attempt != other.attempt ? attempt > other.attempt : move > other.move;
  }
}
