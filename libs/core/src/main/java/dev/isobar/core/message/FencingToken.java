package dev.isobar.core.message;

/**
 * Orders the holders of one job. Only the broker raises {@code attempt}; each hand-over raises
 * {@code move}. The broker ignores a message whose token is older than the newest that it knows.
 * Messages and the ledger carry it in a field named {@code stamp}.
 */
public record FencingToken(long serial, int attempt, int move) {
  /** Later than every token of the job. */
  public static FencingToken last(long serial) {
    return new FencingToken(serial, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  public FencingToken handedOver() {
    return new FencingToken(serial, attempt, move + 1);
  }

  public FencingToken nextAttempt() {
    return new FencingToken(serial, attempt + 1, 0);
  }

  /** Later than every token of this attempt. */
  public FencingToken endOfAttempt() {
    return new FencingToken(serial, attempt, Integer.MAX_VALUE);
  }

  /** For two tokens of one job. A record's own equals is slow until it has been compiled. */
  public boolean sameAs(FencingToken other) {
    return attempt == other.attempt && move == other.move;
  }

  public boolean after(FencingToken other) {
    return attempt != other.attempt ? attempt > other.attempt : move > other.move;
  }
}
