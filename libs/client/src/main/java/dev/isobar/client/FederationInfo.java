package dev.isobar.client;

import java.util.List;

/**
 * What {@code GET /federation} answers.
 *
 * @param digest of the scenario's sites, network and rules
 * @param time seconds of model time now
 * @param heldSpeed the speed of the last few seconds
 * @param slowed whether model time is waiting for the machine
 * @param clock how model time follows from wall time at present, in microseconds
 * @param canKillSites whether {@code kill} and {@code revive} are there
 */
public record FederationInfo(
    String scenario,
    String digest,
    List<String> sites,
    double time,
    double speed,
    double heldSpeed,
    boolean slowed,
    ModelClock clock,
    boolean canKillSites) {}
