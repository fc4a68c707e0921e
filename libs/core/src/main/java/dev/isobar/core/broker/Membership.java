package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.runtime.Recovery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Which services are alive, judged by their heartbeats and sign-offs. */
final class Membership {
  private static final long NEVER_HEARD = -1;

  private final BitSet drained;
  private final SignOffs signOffs;
  private final Recovery recovery;
  private final long[] heardAt;
  private final SiteState[] states;
  private long ticks;

  /** Without heartbeats, every site is taken to be there from the start. */
  Membership(int sites, BitSet drained, SignOffs signOffs, Recovery recovery, boolean heartbeats) {
    this.drained = drained;
    this.signOffs = signOffs;
    this.recovery = recovery;
    this.heardAt = new long[2 * sites + 1];
    this.states = new SiteState[sites];
    Arrays.fill(heardAt, heartbeats ? NEVER_HEARD : 0);
    Arrays.setAll(states, this::stateNow);
  }

  long ticks() {
    return ticks;
  }

  SiteState state(int site) {
    return states[site];
  }

  boolean inService(int site) {
    return states[site] == SiteState.IN_SERVICE;
  }

  List<Integer> outOfService() {
    List<Integer> sites = new ArrayList<>();
    for (int site = 0; site < states.length; site++) {
      if (!inService(site)) {
        sites.add(site);
      }
    }
    return List.copyOf(sites);
  }

  /** This and the next two return whether a site entered or left service. */
  boolean heard(Address service) {
    heardAt[service.index()] = ticks;
    return review(service.site());
  }

  boolean tick() {
    ticks++;
    boolean changed = false;
    for (int site = 0; site < states.length; site++) {
      changed |= review(site);
    }
    return changed;
  }

  boolean review(int site) {
    boolean before = inService(site);
    states[site] = stateNow(site);
    return inService(site) != before;
  }

  private SiteState stateNow(int site) {
    if (signOffs.complete(Address.node(site))) {
      return SiteState.STOPPED;
    }
    Address balancer = Address.balancer(site);
    long node = heardAt[Address.node(site).index()];
    long earlier = signOffs.complete(balancer) ? node : Math.min(node, heardAt[balancer.index()]);
    if (ticks - node > recovery.lostAfter()) {
      return SiteState.LOST;
    }
    if (ticks - earlier > recovery.suspectAfter()) {
      return SiteState.SUSPECT;
    }
    if (signOffs.begun(Address.node(site)) || signOffs.begun(balancer)) {
      return SiteState.STOPPING;
    }
    if (earlier == NEVER_HEARD) {
      return SiteState.JOINING;
    }
    return drained.get(site) ? SiteState.DRAINED : SiteState.IN_SERVICE;
  }
}
