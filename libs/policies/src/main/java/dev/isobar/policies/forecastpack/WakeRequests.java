package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.provisioning.RecentPeak;
import dev.isobar.policies.selection.RecentBySite;

/** Keeps servers awake: this site's own, and by asking, those of others. */
final class WakeRequests {

  private record Asked(int servers, long at) {}

  private final PolicyContext context;
  private final RecentPeak peak;
  private final RecentBySite<Asked> asked = new RecentBySite<>(this::expired);
  private int planned;
  private int kept;

  /** Runs {@code lowered} whenever fewer servers are kept than before. */
  WakeRequests(PolicyContext context, Runnable lowered) {
    this.context = context;
    this.peak =
        new RecentPeak(
            context,
            hold(context.site()),
            servers -> {
              boolean fewer = servers < kept;
              kept = servers;
              context.keepAwake(servers);
              if (fewer) {
                lowered.run();
              }
            });
  }

  /** How many of this site's servers are meant to be awake now. */
  int kept() {
    return kept;
  }

  void plan(int servers) {
    planned = servers;
    peak.need(servers);
  }

  /** Keeps at least this many of this site's servers for one holding time. */
  void atLeast(int servers) {
    if (servers > planned) {
      peak.need(servers);
      peak.need(planned);
    }
  }

  /** Has any site keep at least this many, without repeating a request that is still in force. */
  void ask(int site, int servers) {
    Asked last = asked.get(site);
    if (site == context.self()) {
      atLeast(servers);
    } else if (last == null || servers > last.servers() || expired(last)) {
      asked.put(site, new Asked(servers, context.now()));
      context.send(site, new Hint.KeepAwake(servers));
    }
  }

  private boolean expired(Asked request) {
    return context.now() - request.at() >= Tuning.MIN_HOLD / 2;
  }

  /** Servers that the node woke for its queue were needed by work that no plan foresaw. */
  void reported(LoadReport report) {
    if (report.wakingServers() > 0 && report.queuedJobs() > 0) {
      atLeast(report.awakeServers() + report.wakingServers());
    }
  }

  boolean keepsSpare() {
    return planned > context.report(context.self()).busyServers();
  }

  /**
   * An unneeded server stays awake until it has used as much as waking it again would. Plans look a
   * wake-up time ahead, so that much is known to be idle already.
   */
  private static long hold(Site site) {
    double waking = site.wakingServerWatts() - site.sleepingServerWatts();
    double idle = site.serverWatts(0) - site.sleepingServerWatts();
    long breakEven =
        idle <= 0 ? Time.LIMIT : Math.round((double) site.power().wakeTime() * waking / idle);
    return Math.max(Tuning.MIN_HOLD, Math.min(Time.LIMIT, breakEven - site.power().wakeTime()));
  }
}
