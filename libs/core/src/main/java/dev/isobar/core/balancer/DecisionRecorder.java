package dev.isobar.core.balancer;

import dev.isobar.core.model.Federation;
import dev.isobar.core.runtime.Environment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records the reports that a policy reads and its note, and gives them to the observer with each
 * decision.
 */
final class DecisionRecorder {
  private static final int MAX_NOTE_LENGTH = 200;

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
    if (observer.wantsDecisions()) {
      seen.put(site, new Decision.Seen(site, view.demand(site), view.report(site).at()));
    }
  }

  void note(String reason) {
    note = reason;
  }

  /** The note for a job's history, or null. */
  @Nullable String noteToKeep(int requested, int chosen) {
    String why = observer.wantsNotes() ? why(requested, chosen) : "";
    if (why.codePointCount(0, why.length()) > MAX_NOTE_LENGTH) {
      return why.substring(0, why.offsetByCodePoints(0, MAX_NOTE_LENGTH)) + "...";
    }
    return why.isEmpty() ? null : why;
  }

  private String why(int requested, int chosen) {
    return requested == chosen
        ? note
        : (note + " (" + federation.site(requested).name() + " was not eligible)").strip();
  }

  void decided(long serial, Decision.Action action, int requested, int chosen) {
    observer.decided(
        new Decision(
            environment.now(),
            environment.self().site(),
            serial,
            action,
            chosen,
            List.copyOf(seen.values()),
            why(requested, chosen)));
    clear();
  }

  void clear() {
    seen.clear();
    note = "";
  }
}
