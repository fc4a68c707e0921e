package dev.isobar.study.size;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.run.Interruption;
import dev.isobar.simulator.run.ProgressListener;
import org.jspecify.annotations.Nullable;

/** Finds the fewest servers that meet a goal, as {@code isobar size} does. */
public final class Sizer {
  private static final int MAX_SITES = 50;
  private static final int MAX_SEEDS = 100_000;

  private final ScenarioFile file;
  private final PolicyCatalog catalog;
  private final double blockedShare;
  private @Nullable Double waitSeconds;
  private boolean survive;
  private @Nullable Integer seeds;

  /** With the share of its calls that any origin may lose in an hour, such as 0.01. */
  public Sizer(ScenarioFile file, PolicyCatalog catalog, double blockedShare) {
    InvalidField.require(
        blockedShare > 0 && blockedShare < 1, "blockedShare", "must be above 0 and below 1");
    this.file = file;
    this.catalog = catalog;
    this.blockedShare = blockedShare;
  }

  /**
   * How long any origin's batch jobs may wait on average. Null, the default, is a tenth of their
   * mean duration, and at least a minute.
   */
  public Sizer waitSeconds(@Nullable Double seconds) {
    InvalidField.require(seconds == null || seconds >= 0, "waitSeconds", "must be 0 or more");
    waitSeconds = seconds;
    return this;
  }

  /** Whether the goal must also be met with each site lost in turn. */
  public Sizer surviveSiteLoss(boolean required) {
    survive = required;
    return this;
  }

  /** The most runs to judge one sizing by. Null, the default, chooses by the workload's size. */
  public Sizer seeds(@Nullable Integer count) {
    if (count != null) {
      InvalidField.requireBetween("--seeds", count, 2, MAX_SEEDS);
    }
    seeds = count;
    return this;
  }

  public Sizing run() {
    return run(ProgressListener.NONE);
  }

  /**
   * Searches on all cores.
   *
   * @throws BadInput for a mistake in the input, or if no number of servers meets the goal
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public Sizing run(ProgressListener listener) {
    Scenario written = file.scenario(catalog);
    Scenario scenario = Interruption.checked(written);
    int sites = scenario.federation().size();
    InvalidField.require(!survive || sites > 1, "--survive", "needs a second site");
    InvalidField.require(sites <= MAX_SITES, "size", "takes at most " + MAX_SITES + " sites");
    OfferedTraffic traffic = OfferedTraffic.of(scenario);
    double wait = waitSeconds != null ? waitSeconds : SizingGoal.usualWaitSeconds(traffic.batch());
    SizingGoal goal = new SizingGoal(blockedShare, wait, survive, seeds);
    SizingSearch.Found found = new SizingSearch(scenario, catalog, traffic, goal, listener).size();
    return new SizingAssembler(scenario, catalog, traffic, goal, found, written.workload()::dateAt)
        .sizing();
  }
}
