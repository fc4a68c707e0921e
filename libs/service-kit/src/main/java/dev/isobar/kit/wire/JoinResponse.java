package dev.isobar.kit.wire;

import dev.isobar.client.ModelClock;
import dev.isobar.core.model.PolicyPair;

/** What the broker tells a service that joins. */
public record JoinResponse(ModelClock clock, PolicyPair policies, long seed) {}
