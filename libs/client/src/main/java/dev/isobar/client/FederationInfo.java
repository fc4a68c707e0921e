package dev.isobar.client;

import java.util.List;

/**
 * What {@code GET /federation} answers.
 *
 * @param digest of the scenario's sites, network and rules
 * @param time seconds of model time now
 * @param clock how model time follows from wall time, in microseconds
 * @param canKillSites whether {@code kill} and {@code revive} are there
 */
public record FederationInfo(
    String scenario,
    String digest,
    List<String> sites,
    double time,
    double speed,
    ModelClock clock,
    boolean canKillSites) {}
