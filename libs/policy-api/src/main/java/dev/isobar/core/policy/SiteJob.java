package dev.isobar.core.policy;

/**
 * A job on a balancer's own site.
 *
 * @param since when it started running here, or joined the queue
 */
public record SiteJob(JobView job, boolean running, long since) {
  /** Whether a policy may move it: a running call or a pinned job stays where it is. */
  public boolean movable() {
    return !(running && job.call()) && !job.options().pinned();
  }
}
