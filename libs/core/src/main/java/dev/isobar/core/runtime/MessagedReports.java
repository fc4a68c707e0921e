package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.Peers;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends each report to each reader as a message of its own. */
public final class MessagedReports implements ReportChannel {
  private final Federation federation;
  private final Environment environment;

  public MessagedReports(Federation federation, Environment environment) {
    this.federation = federation;
    this.environment = environment;
  }

  @Override
  public void publish(LoadReport report, Peers audience) {
    Message message = new ToBalancer.Report(report, false);
    for (int site : peers(audience)) {
      environment.send(Address.balancer(site), message);
    }
  }

  @Override
  public void catchUp(Peers peers) {
    for (int site : peers(peers)) {
      environment.send(Address.node(site), new ToNode.Refresh());
    }
  }

  @Override
  public @Nullable LoadReport read(int site) {
    return null;
  }

  /** The sites that these peers are. */
  public List<Integer> peers(Peers peers) {
    int self = environment.self().site();
    return switch (peers) {
      case NONE -> List.of();
      case NEIGHBOURS -> federation.network().neighbours(self);
      case ALL ->
          IntStream.range(0, federation.size()).filter(site -> site != self).boxed().toList();
    };
  }
}
