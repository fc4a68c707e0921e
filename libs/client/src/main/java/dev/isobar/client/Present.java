package dev.isobar.client;

import dev.isobar.core.broker.OpenJobs;

/**
 * The federation at this moment. A silent site counts as it last reported, so that it does not look
 * like a saving.
 *
 * @param watts of the sites and the external clouds
 * @param silentSites how many are joining, suspect or lost
 */
public record Present(double watts, SiteStatus.Servers servers, int silentSites, OpenJobs jobs) {}
