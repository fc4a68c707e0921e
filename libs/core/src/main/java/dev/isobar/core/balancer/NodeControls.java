package dev.isobar.core.balancer;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.Environment;
import java.util.HashMap;
import java.util.Map;

/** What the policies want of their own node. Changes of one instant go out as one message. */
final class NodeControls {
  private final Site site;
  private final Environment environment;
  private final Runnable flush = this::flush;
  private final Map<Integer, Long> resultDelays = new HashMap<>();
  private Peers audience = Peers.NONE;
  private boolean reportLoad;
  private boolean reportJobs;
  private boolean accepting = true;
  private int awakeServers;
  private boolean changed;

  NodeControls(Site site, Environment environment) {
    this.site = site;
    this.environment = environment;
    this.awakeServers = site.servers();
  }

  /** Restores a node's defaults, for a new policy. */
  void reset() {
    audience = Peers.NONE;
    reportLoad = false;
    reportJobs = false;
    accepting = true;
    awakeServers = site.servers();
    resultDelays.clear();
    send();
  }

  boolean wantsReports() {
    return reportLoad;
  }

  void publishTo(Peers peers) {
    audience = peers;
    reportLoad();
  }

  void reportLoad() {
    reportLoad = true;
    send();
  }

  void reportJobs() {
    reportJobs = true;
    send();
  }

  void accept(boolean value) {
    if (value != accepting) {
      accepting = value;
      send();
    }
  }

  void keepAwake(int servers) {
    int possible = Math.max(0, Math.min(servers, site.servers()));
    if (possible != awakeServers) {
      awakeServers = possible;
      send();
    }
  }

  /** Deferred, so that it follows any change of this instant. */
  void consolidate() {
    environment.defer(
        () -> environment.send(Address.node(environment.self().site()), new ToNode.Consolidate()));
  }

  void delayResults(int home, long delay) {
    if (delay != resultDelays.getOrDefault(home, 0L)) {
      resultDelays.put(home, delay);
      send();
    }
  }

  void send() {
    if (!changed) {
      changed = true;
      environment.defer(flush);
    }
  }

  private void flush() {
    changed = false;
    environment.send(
        Address.node(environment.self().site()),
        new ToNode.Controls(
            audience, reportLoad, reportJobs, accepting, awakeServers, Map.copyOf(resultDelays)));
  }
}
