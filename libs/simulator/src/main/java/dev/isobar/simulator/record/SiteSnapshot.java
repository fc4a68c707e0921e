package dev.isobar.simulator.record;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.model.LoadReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One site at the moment of a decision.
 *
 * @param seen what the balancer believed, or null if it did not look
 * @param truth what was so, or null if the site was down
 */
record SiteSnapshot(int site, Decision.@Nullable Seen seen, @Nullable LoadReport truth) {
  /** The chosen site first, then the others that the policy looked at. */
  static List<SiteSnapshot> of(Decision decision, IntFunction<@Nullable LoadReport> truth) {
    List<SiteSnapshot> snapshots = new ArrayList<>();
    snapshots.add(new SiteSnapshot(decision.site(), null, truth.apply(decision.site())));
    for (Decision.Seen seen : decision.seen()) {
      SiteSnapshot snapshot = new SiteSnapshot(seen.site(), seen, truth.apply(seen.site()));
      if (seen.site() == decision.site()) {
        snapshots.set(0, snapshot);
      } else {
        snapshots.add(snapshot);
      }
    }
    return snapshots;
  }
}
