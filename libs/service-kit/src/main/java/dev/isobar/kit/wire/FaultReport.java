package dev.isobar.kit.wire;

import dev.isobar.client.PolicyFault;

/**
 * What a balancer tells the broker of a policy that has failed.
 *
 * @param broken false if the policy only said that something outside it is wrong, and can go on
 */
public record FaultReport(PolicyFault fault, boolean broken) {
  public static final String PATH = "/internal/policy-faults";
}
