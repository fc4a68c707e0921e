package dev.isobar.broker.ledger;

import java.util.List;
import java.util.stream.Stream;

/**
 * The last moments at which model time stopped, as it does while {@code up} is not running. A
 * client's clock went on meanwhile.
 *
 * @param stops newest first
 */
public record ClockStops(List<Reading> stops) {
  static final ClockStops NONE = new ClockStops(List.of());
  private static final int KEPT = 100;

  /** One moment in model time and in wall microseconds. */
  public record Reading(long at, long wall, double speed) {
    long wallAt(long time) {
      return wall + Math.round((double) (time - at) / speed);
    }

    long timeAt(long otherWall) {
      return at + Math.round((double) (otherWall - wall) * speed);
    }
  }

  /** With a stop at this model time, shortly before or after the {@code last} reading. */
  ClockStops plus(Reading last, long at) {
    Reading stop = new Reading(at, last.wallAt(at), last.speed());
    return new ClockStops(Stream.concat(Stream.of(stop), stops.stream()).limit(KEPT).toList());
  }

  /** How much model time has passed in a client's last {@code ago}. It is never more than that. */
  public long passedIn(long ago, Reading now) {
    long wall = now.wallAt(now.at() - ago);
    long then = now.at() - ago;
    for (Reading stop : stops) {
      if (stop.wall() <= wall) {
        then = Math.max(then, stop.at());
        break;
      }
      then = Math.min(stop.at(), stop.timeAt(wall));
    }
    return then <= now.at() - ago ? ago : Math.max(0, now.at() - then);
  }
}
