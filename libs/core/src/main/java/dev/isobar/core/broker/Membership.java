package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.runtime.Recovery;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which services are alive, judged by their heartbeats and sign-offs. */
final class Membership {
  private static final long NEVER_HEARD = -1;

  private final BitSet drained;
  private final SignOffs signOffs;
  private final Recovery recovery;
  private final long[] heardAt;
  private final SiteState[] states;
  private @Nullable List<Integer> outOfService;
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

  /** The same list until it changes, since every balancer is sent it. */
  List<Integer> outOfService() {
    if (outOfService == null) {
      outOfService =
          IntStream.range(0, states.length).filter(site -> !inService(site)).boxed().toList();
    }
    return outOfService;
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
    boolean changed = inService(site) != before;
    if (changed) {
      outOfService = null;
    }
    return changed;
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
