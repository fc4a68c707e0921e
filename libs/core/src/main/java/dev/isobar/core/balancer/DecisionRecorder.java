package dev.isobar.core.balancer;

import dev.isobar.core.model.Federation;
import dev.isobar.core.runtime.Environment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records the reports that a policy reads and its note, and gives them to the observer with each
 * decision.
 */
final class DecisionRecorder {
  private final Federation federation;
  private final Environment environment;
  private final PeerView view;
  private final BalancerObserver observer;
  private final Map<Integer, Decision.Seen> seen = new LinkedHashMap<>();
  private String note = "";

  DecisionRecorder(
      Federation federation, Environment environment, PeerView view, BalancerObserver observer) {
    this.federation = federation;
    this.environment = environment;
    this.view = view;
    this.observer = observer;
  }

  void saw(int site) {
    seen.put(site, new Decision.Seen(site, view.demand(site), view.report(site).at()));
  }

  void note(String reason) {
    note = reason;
  }

  void decided(long serial, Decision.Action action, int requested, int chosen) {
    String why =
        requested == chosen
            ? note
            : (note + " (" + federation.site(requested).name() + " was not eligible)").strip();
    observer.decided(
        new Decision(
            environment.now(),
            environment.self().site(),
            serial,
            action,
            chosen,
            List.copyOf(seen.values()),
            why));
    clear();
  }

  void clear() {
    seen.clear();
    note = "";
  }
}
