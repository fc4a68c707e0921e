package dev.isobar.policies.lattice;

import dev.isobar.core.policy.PolicyMessage;
import java.util.List;

/** Sent before jobs are moved: what the exchange is worth, and where their results belong. */
public record Transfer(double utility, List<Integer> homes) implements PolicyMessage {}
