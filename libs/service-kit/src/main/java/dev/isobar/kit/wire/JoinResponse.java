package dev.isobar.kit.wire;

import dev.isobar.core.model.PolicyPair;
import dev.isobar.kit.host.ModelClock;

/** What the broker tells a service that joins. */
public record JoinResponse(ModelClock clock, PolicyPair policies, long seed) {}
