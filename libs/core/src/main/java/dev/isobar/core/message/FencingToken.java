package dev.isobar.core.message;

/**
 * One custody of one job. Only the broker raises {@code attempt}; each hand-over raises {@code
 * move}. Whatever bears an older stamp than the broker knows has no effect.
 */
public record FencingToken(long serial, int attempt, int move) {
  /** Later than any custody of the job. */
  public static FencingToken last(long serial) {
    return new FencingToken(serial, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  public FencingToken handedOver() {
    return new FencingToken(serial, attempt, move + 1);
  }

  public FencingToken nextAttempt() {
    return new FencingToken(serial, attempt + 1, 0);
  }

  /** Later than any custody in this attempt. */
  public FencingToken endOfAttempt() {
    return new FencingToken(serial, attempt, Integer.MAX_VALUE);
  }

  /** For two stamps of one job. A record's own equals is slow until it has been compiled. */
  public boolean sameCustody(FencingToken other) {
    return attempt == other.attempt && move == other.move;
  }

  public boolean after(FencingToken other) {
    return attempt != other.attempt ? attempt > other.attempt : move > other.move;
  }
}
