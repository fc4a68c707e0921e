package dev.isobar.core.policy;

/** Whose load reports a policy reads, besides its own site's. */
public enum Peers {
  NONE,
  NEIGHBOURS,
  ALL
}
