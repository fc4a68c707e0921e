package dev.isobar.policies.roclb;

import dev.isobar.core.policy.PolicyContext;

/**
 * An entry of a source or sink list.
 *
 * @param load the site's demand per core when it sent this
 * @param wattsPerWork the inverse of its energy efficiency
 */
public record Contact(int site, double load, double wattsPerWork) {
  public static Contact of(PolicyContext context, int site) {
    return new Contact(site, context.load(site), context.federation().site(site).wattsPerWork());
  }
}
