package dev.isobar.core.broker;

/** A site as the broker sees it. Only one that is in service gets new work. */
public enum SiteState {
  /** Not heard from since the broker started. */
  JOINING,
  IN_SERVICE,
  DRAINED,
  /** Its node or its balancer has missed heartbeats. It keeps its jobs. */
  SUSPECT,
  /** Its node has been silent so long that its jobs are recovered. */
  LOST,
  /** Its node is signing off, or its balancer is or has. What runs on the node runs on. */
  STOPPING,
  /** Its node has signed off. It holds nothing, and its silence is expected. */
  STOPPED
}
