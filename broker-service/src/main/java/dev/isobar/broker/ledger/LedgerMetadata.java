package dev.isobar.broker.ledger;

import dev.isobar.client.ModelClock;
import dev.isobar.core.model.PolicyPair;
import org.jspecify.annotations.Nullable;

/**
 * What a ledger was made for.
 *
 * @param digest of the federation. Sites are stored by position, so no other may use the ledger.
 * @param scenarioPolicies as the scenario last named them, to tell when it has been edited
 * @param setAside the policies that were chosen, while others stand in for them
 */
public record LedgerMetadata(
    String scenario,
    String digest,
    ModelClock clock,
    PolicyPair scenarioPolicies,
    @Nullable PolicyPair setAside) {

  public LedgerMetadata withSetAside(@Nullable PolicyPair chosen) {
    return new LedgerMetadata(scenario, digest, clock, scenarioPolicies, chosen);
  }
}
