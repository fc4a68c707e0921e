package dev.isobar.policies.lattice;

import dev.isobar.core.policy.PolicyMessage;
import java.util.List;

/** Goes ahead of moved jobs: what the exchange is worth, and where their results belong. */
public record Transfer(double utility, List<Integer> homes) implements PolicyMessage {}
