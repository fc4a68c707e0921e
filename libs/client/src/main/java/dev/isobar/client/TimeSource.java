package dev.isobar.client;

import dev.isobar.core.model.Time;

/** Tells live model time. Any thread may use it. */
public interface TimeSource {
  /** Work that is due. A clock that waits for the machine does not run far past it. */
  interface Hold extends AutoCloseable {
    /**
     * Says when the oldest work that is not done was due, or {@link Time#NEVER} if there is none.
     */
    void at(long time);

    /** Ends the hold for good. */
    @Override
    default void close() {}
  }

  long now();

  /** How long to wait before asking again whether a model time has come; 0 or less once it has. */
  long nanosUntil(long time);

  /** The speed that was asked for. */
  double speed();

  /** The speed of the last few seconds. */
  default double heldSpeed() {
    return speed();
  }

  /** How model time follows from wall time at present. */
  ModelClock mapping();

  /** A new hold, with no work due. */
  default Hold hold() {
    return time -> {};
  }

  /** Says that an exchange of messages must for a while take less than this much model time. */
  default void expectAnswersWithin(long time) {}
}
