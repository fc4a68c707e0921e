package dev.isobar.kit.host;

import dev.isobar.core.message.Address;
import java.util.function.LongConsumer;

/** What a scenario's faults do to the frames that reach a service. */
@FunctionalInterface
public interface FrameFaults {
  FrameFaults NONE = (from, to, copy) -> copy.accept(0);

  /** Calls {@code copy} with an extra delay for each copy of a frame that gets through. */
  void carry(Address from, Address to, LongConsumer copy);
}
