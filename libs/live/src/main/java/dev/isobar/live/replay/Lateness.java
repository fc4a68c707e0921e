package dev.isobar.live.replay;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Time;
import dev.isobar.text.NumberFormats;
import java.util.List;
import java.util.Optional;

/** Measures the delay that real services add, which speed multiplies and a simulation lacks. */
final class Lateness {
  /** Of the mean duration. Past it, the delay shows in the result. */
  private static final double TOLERABLE_SHARE = 0.01;

  private final Federation federation;
  private final double speed;
  private final Mean duration = new Mean();
  private final Mean toBroker = new Mean();
  private final Mean toSite = new Mean();

  Lateness(Federation federation, double speed) {
    this.federation = federation;
    this.speed = speed;
  }

  /** {@code accepted} is when the broker took the job, in the workload's time. */
  void add(List<JobStatus> statuses, long accepted) {
    long due = statuses.get(0).job().arrival();
    duration.add(statuses.get(0).job().duration());
    toBroker.add(accepted - due);
    statuses.stream()
        .filter(status -> status.site() >= 0)
        .findFirst()
        .filter(first -> first.site() < federation.size() && !first.state().isEnd())
        .ifPresent(
            first ->
                toSite.add(
                    first.changedAt()
                        - first.progress().readyAt(first.job())
                        - federation.network().delay(first.home(), first.site())));
  }

  Optional<String> note() {
    if (toSite.count == 0 || duration.seconds() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        "Jobs reached a site "
            + NumberFormats.seconds(toSite.seconds())
            + " after they were due, on average and links aside: "
            + NumberFormats.percent(toSite.seconds() / duration.seconds())
            + " of the mean duration. That is HTTP at speed "
            + NumberFormats.plain(speed)
            + ", and any time that a policy or a fault held them.");
  }

  /** It goes by the broker alone, since a policy may keep jobs from their sites on purpose. */
  Optional<String> warning() {
    if (duration.seconds() == 0 || toBroker.seconds() <= TOLERABLE_SHARE * duration.seconds()) {
      return Optional.empty();
    }
    return Optional.of(
        "The services did not keep up with speed "
            + NumberFormats.plain(speed)
            + ": jobs reached the broker "
            + NumberFormats.seconds(toBroker.seconds())
            + " late on average, which is "
            + NumberFormats.percent(toBroker.seconds() / duration.seconds())
            + " of the mean duration. Unless the broker was down or full, use a lower speed:"
            + " waits and energy are distorted.");
  }

  private static final class Mean {
    private long count;
    private double micros;

    void add(long time) {
      count++;
      micros += (double) Math.max(0, time);
    }

    double seconds() {
      return count == 0 ? 0 : Time.toSeconds(micros) / (double) count;
    }
  }
}
