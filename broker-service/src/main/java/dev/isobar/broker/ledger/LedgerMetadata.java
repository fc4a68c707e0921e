package dev.isobar.broker.ledger;

import dev.isobar.client.ModelClock;
import dev.isobar.core.model.PolicyPair;

/**
 * What a ledger was made for.
 *
 * @param digest of the federation. Sites are stored by position, so no other may use the ledger.
 * @param scenarioPolicies as the scenario last named them, to tell when it has been edited
 */
public record LedgerMetadata(
    String scenario, String digest, ModelClock clock, PolicyPair scenarioPolicies) {}
