package dev.isobar.live.replay;

import dev.isobar.client.BrokerClient;
import dev.isobar.client.TimeSource;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** The live services that a scenario is replayed on. Closing leaves things as they were found. */
public sealed interface ReplayTarget extends AutoCloseable permits OwnFederation, RunningBroker {
  URI url();

  BrokerClient client();

  TimeSource clock() throws IOException, InterruptedException;

  /** Called as the workload starts. */
  void begin();

  /** Throws if the services can never finish the run. */
  void requireAlive();

  /** How this run differs from the scenario as written. */
  List<String> warnings();

  @Override
  void close() throws IOException;
}
