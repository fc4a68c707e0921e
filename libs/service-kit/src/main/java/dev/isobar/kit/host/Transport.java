package dev.isobar.kit.host;

import dev.isobar.client.ModelClock;
import dev.isobar.core.message.Address;
import dev.isobar.kit.settings.FederationConfig;
import java.util.List;

/** How a host's frames leave. */
public interface Transport {
  Address self();

  FederationConfig config();

  /** Never blocks, and may lose frames. */
  void send(Address to, ModelClock clock, List<FrameBatch.Sent> frames);
}
