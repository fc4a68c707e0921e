package dev.isobar.broker.ledger;

import dev.isobar.core.message.Consumption;
import java.util.Map;

/**
 * The federation's cumulative meters at one moment.
 *
 * @param sites by name
 * @param policyChanges how often the policies had been changed
 * @param spent on external clouds
 */
public record Sample(
    long at,
    Map<String, SiteMeters> sites,
    long messages,
    Map<String, Double> counters,
    int policyChanges,
    double spent) {

  /** What a site had used by its newest reading, which is a little older than the sample. */
  public record SiteMeters(long at, Consumption used) {}
}
