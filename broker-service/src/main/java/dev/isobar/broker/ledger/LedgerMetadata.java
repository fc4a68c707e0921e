package dev.isobar.broker.ledger;

import dev.isobar.client.ModelClock;
import dev.isobar.core.model.PolicyPair;
import org.jspecify.annotations.Nullable;

/**
 * What the last broker ran with.
 *
 * @param scenarioPolicies as the scenario last named them, to tell when it has been edited
 * @param setAside the policies that were chosen, while others stand in for them
 */
public record LedgerMetadata(
    String scenario, ModelClock clock, PolicyPair scenarioPolicies, @Nullable PolicyPair setAside) {

  public LedgerMetadata withSetAside(@Nullable PolicyPair chosen) {
    return new LedgerMetadata(scenario, clock, scenarioPolicies, chosen);
  }
}
