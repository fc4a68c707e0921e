package dev.isobar.policies.palb;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.PowerContext;
import dev.isobar.core.policy.PowerPolicy;
import dev.isobar.core.policy.PowerPolicyProvider;
import dev.isobar.policies.provisioning.ServerDemand;

/**
 * Wakes servers while the utilisation of those that are up is above {@code upper}, and puts them to
 * sleep while it is below {@code lower}. One always stays awake. Sets no timers.
 */
public final class Palb implements PowerPolicyProvider<Palb.Settings> {
  /** What a scenario may set. */
  public record Settings(
      @Parameter(value = "The utilisation below which a server sleeps", max = 1) double lower,
      @Parameter(value = "The utilisation above which a server wakes", min = 0.01, max = 1)
          double upper) {
    public Settings {
      InvalidField.require(lower <= upper, "lower", "must not be above upper, which is " + upper);
    }
  }

  @Override
  public String name() {
    return "palb";
  }

  @Override
  public String summary() {
    return "Wakes and sleeps servers to keep their utilisation between two thresholds.";
  }

  @Override
  public Settings defaults() {
    return new Settings(0.25, 0.75);
  }

  @Override
  public PowerPolicy create(PowerContext context, Settings settings) {
    Site site = context.site();
    return new PowerPolicy() {
      @Override
      public void start() {
        context.watchOwnLoad();
      }

      @Override
      public void ownLoadReported(LoadReport report) {
        double filled = ServerDemand.of(site, report);
        int fewest = Math.max(1, ServerDemand.roundUp(site, filled / settings.upper()));
        int most = settings.lower() == 0 ? site.servers() : (int) (filled / settings.lower());
        int up = report.awakeServers() + report.wakingServers();
        context.keepAwake(Math.max(fewest, Math.min(up, most)));
      }
    };
  }
}
