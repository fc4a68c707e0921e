package dev.isobar.core.model;

/**
 * What a site said of itself at one moment. Capacity is in millionths of a core.
 *
 * @param used capacity that running jobs hold
 * @param demand capacity that its jobs ask for: those that run, queue or wait for data
 * @param callDemand the part of {@code demand} that is calls
 * @param calls running and queued
 * @param work estimated seconds of a speed-1 core that its batch jobs still need
 * @param awakeServers servers that are on, draining ones included
 * @param busyServers awake servers that hold work
 * @param accepting false while its policy refuses work from other sites
 * @param gpuDemand GPUs that running and queued jobs ask for
 */
public record LoadReport(
    int site,
    long at,
    long used,
    long demand,
    long callDemand,
    int calls,
    double work,
    int runningJobs,
    int queuedJobs,
    int awakeServers,
    int wakingServers,
    int busyServers,
    boolean accepting,
    long gpuDemand) {

  /** Of a site whose jobs ask for no GPUs. */
  public LoadReport(
      int site,
      long at,
      long used,
      long demand,
      long callDemand,
      int calls,
      double work,
      int runningJobs,
      int queuedJobs,
      int awakeServers,
      int wakingServers,
      int busyServers,
      boolean accepting) {
    this(
        site,
        at,
        used,
        demand,
        callDemand,
        calls,
        work,
        runningJobs,
        queuedJobs,
        awakeServers,
        wakingServers,
        busyServers,
        accepting,
        0);
  }

  /** A site as it is at time 0, which is what a balancer assumes until it hears better. */
  public static LoadReport initial(int index, Site site) {
    return new LoadReport(index, 0, 0, 0, 0, 0, 0, 0, 0, site.servers(), 0, 0, true);
  }
}
