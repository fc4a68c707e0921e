package dev.isobar.kit.host;

import dev.isobar.client.ModelClock;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import java.net.URI;
import java.util.List;

/**
 * The frames of one HTTP request.
 *
 * @param clock the sender's. A receiver with another belongs to another run, and refuses them.
 * @param replyTo where the sender listens
 * @param lateness the sender's {@link Lateness#own}
 */
public record FrameBatch(
    ModelClock clock, Address to, URI replyTo, long lateness, List<Sent> frames) {
  /** A frame, and the model time at which it was sent. */
  public record Sent(long at, Frame frame) {}

  public List<FrameBatch> halves() {
    int middle = frames.size() / 2;
    return List.of(
        new FrameBatch(clock, to, replyTo, lateness, frames.subList(0, middle)),
        new FrameBatch(clock, to, replyTo, lateness, frames.subList(middle, frames.size())));
  }
}
