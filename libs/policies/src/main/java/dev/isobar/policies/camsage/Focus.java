package dev.isobar.policies.camsage;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The paper's embodied agent: the sites that this one may ask for help, and the pool that they
 * make.
 */
final class Focus {
  private final IntFunction<Nimbus.State> states;
  private final Set<Integer> sites;

  /** Until when this site is in the nimbus of others. */
  private final Map<Integer, Long> grants = new TreeMap<>();

  Focus(Collection<Integer> first, IntFunction<Nimbus.State> states) {
    this.sites = new HashSet<>(first);
    this.states = states;
  }

  void add(int site) {
    sites.add(site);
  }

  void granted(int site, long until) {
    grants.merge(site, until, Math::max);
  }

  void expire(long now) {
    grants.values().removeIf(until -> until <= now);
  }

  Awareness awareness(int site) {
    return Awareness.of(sites.contains(site), grants.containsKey(site), states.apply(site));
  }

  /** The sites of which it is fully aware. */
  List<Integer> pool() {
    return grants.keySet().stream().filter(site -> awareness(site) == Awareness.FULL).toList();
  }

  /** The pool, with the sites that are out of it only for being busy. */
  List<Integer> partners() {
    return grants.keySet().stream().filter(sites::contains).toList();
  }

  List<Integer> peripheral() {
    return Stream.concat(sites.stream(), grants.keySet().stream())
        .filter(site -> awareness(site) == Awareness.PERIPHERAL)
        .sorted()
        .toList();
  }
}
