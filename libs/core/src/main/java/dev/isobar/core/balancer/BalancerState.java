package dev.isobar.core.balancer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a balancer runs and believes at one moment. Times are seconds of model time.
 *
 * @param held how many jobs its policy has yet to place
 */
public record BalancerState(
    double at, String policy, String powerPolicy, int held, List<PeerReport> reports) {
  /**
   * A site's newest load report.
   *
   * @param ageSeconds null if it has sent none, and then it is taken to be empty
   * @param believedDemandCores with this balancer's own placements since the report
   */
  public record PeerReport(
      String site,
      boolean inService,
      @Nullable Double ageSeconds,
      double demandCores,
      double believedDemandCores,
      int running,
      int queued) {}
}
