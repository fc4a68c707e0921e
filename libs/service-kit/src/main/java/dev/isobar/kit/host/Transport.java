package dev.isobar.kit.host;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.message.Address;
import dev.isobar.kit.settings.FederationConfig;
import java.util.List;

/** How a host's frames leave. */
public interface Transport {
  Address self();

  FederationConfig config();

  TimeSource timeOf(ModelClock clock);

  /** It outlives the incarnations, and travels with their frames. */
  Lateness lateness();

  /** Never blocks, and may lose frames. */
  void send(Address to, ModelClock clock, List<FrameBatch.Sent> frames);
}
