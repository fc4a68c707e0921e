package dev.isobar.policies.idletimeout;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.PowerContext;
import dev.isobar.core.policy.PowerPolicy;
import dev.isobar.core.policy.PowerPolicyProvider;
import dev.isobar.policies.provisioning.RecentPeak;
import dev.isobar.policies.provisioning.ServerDemand;

/**
 * Keeps awake as many servers as were needed at any moment of the last {@code after}. A node fills
 * its lowest-numbered servers first, so that is a time-out on each server's idleness.
 */
public final class IdleTimeout implements PowerPolicyProvider<IdleTimeout.Settings> {
  /** What a scenario may set. */
  public record Settings(
      @Parameter(value = "How long a server stays awake after it was last needed", time = true)
          long after,
      @Parameter(value = "The share of the site's capacity kept awake beyond its demand", max = 1)
          double spare) {}

  @Override
  public String name() {
    return "idle-timeout";
  }

  @Override
  public String summary() {
    return "Puts a server to sleep once it has not been needed for a while.";
  }

  @Override
  public Settings defaults() {
    return new Settings(2 * Time.MINUTE, 0);
  }

  @Override
  public PowerPolicy create(PowerContext context, Settings settings) {
    Site site = context.site();
    RecentPeak awake = new RecentPeak(context, settings.after(), context::keepAwake);
    return new PowerPolicy() {
      @Override
      public void start() {
        context.watchOwnLoad();
        awake.need(site.servers());
        ownLoadReported(LoadReport.initial(context.self(), site));
      }

      @Override
      public void ownLoadReported(LoadReport report) {
        double wanted = ServerDemand.of(site, report) + settings.spare() * site.servers();
        awake.need(Math.max(report.busyServers(), ServerDemand.roundUp(site, wanted)));
      }
    };
  }
}
