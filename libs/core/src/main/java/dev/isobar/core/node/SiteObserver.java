package dev.isobar.core.node;

/** Told what truly happens on a site's servers, at the moment it happens. */
public interface SiteObserver {
  SiteObserver NONE = new SiteObserver() {};

  /** A job has begun to run, asking for {@code footprint} millionths of a core and these GPUs. */
  default void jobStarted(int site, long time, long serial, long footprint, int gpus) {}

  default void jobStopped(int site, long time, long serial) {}

  /** The site's state from now on, with {@code used} in millionths of a core. */
  default void siteChanged(int site, long time, double watts, int awakeServers, long used) {}
}
