package dev.isobar.cli.size;

import dev.isobar.cli.PolicyOptions;
import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.ScenarioOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.Scenario;
import dev.isobar.text.Json;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The fewest servers that meet a goal. */
@Command(
    name = "size",
    description =
        "Find the fewest servers that keep the worst hour's blocking, and batch waits, under a goal.",
    sortOptions = false)
public final class SizeCommand implements Subcommand {
  private static final Pattern SHARE = Pattern.compile("(\\d*\\.?\\d+)\\s*(%?)");
  private static final int MAX_SITES = 50;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--blocked",
      paramLabel = "SHARE",
      required = true,
      description = "The most calls that any origin may lose in an hour, such as 1%%.")
  private String blocked = "";

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description =
          "How long any origin's batch jobs may wait on average, such as 10m. Default: a tenth of their mean duration, and at least 1m.")
  private @Nullable String wait;

  @Option(
      names = "--survive",
      paramLabel = "0|1",
      description = "1 also meets the goal with each site lost in turn.")
  private int survive;

  @Mixin private PolicyOptions policies = new PolicyOptions();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "The most runs to judge one sizing by. Default: by the workload's size.")
  private @Nullable Integer seeds;

  @Option(names = "--json", description = "Print the sizing as JSON.")
  private boolean json;

  @Mixin private ScenarioOptions options = new ScenarioOptions();

  @Override
  public Integer call() {
    double share = share();
    Double waitSeconds = wait == null ? null : Time.toSeconds(TimeText.parse("--wait", wait));
    InvalidField.require(survive == 0 || survive == 1, "--survive", "must be 0 or 1");
    if (seeds != null) {
      InvalidField.requireBetween("--seeds", seeds, 2, 100_000);
    }
    PolicyCatalog catalog = options.plugins().catalog();
    Scenario scenario = options.file(policies::applyTo).scenario(catalog);
    int sites = scenario.federation().size();
    InvalidField.require(sites > survive, "--survive", "needs a second site");
    InvalidField.require(sites <= MAX_SITES, "size", "takes at most " + MAX_SITES + " sites");
    Sizing sizing;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      Traffic traffic = Traffic.of(scenario);
      Goal goal =
          new Goal(
              share,
              waitSeconds != null ? waitSeconds : Goal.usualWaitSeconds(traffic.batch()),
              survive == 1,
              seeds);
      Sizer.Found found = new Sizer(scenario, catalog, traffic, goal, bar).size();
      sizing = new Answer(scenario, catalog, traffic, goal, found).sizing();
    }
    if (json) {
      Json.print(spec.commandLine().getOut(), sizing);
    } else {
      new SizingText(sizing, spec.commandLine().getOut()).print();
    }
    return 0;
  }

  private double share() {
    Matcher parts = SHARE.matcher(blocked.strip());
    if (parts.matches()) {
      boolean percent = !parts.group(2).isEmpty();
      double share = new BigDecimal(parts.group(1)).movePointLeft(percent ? 2 : 0).doubleValue();
      // A bare 0.5 or 1 might mean a percentage.
      if (share > 0 && share < (percent ? 1 : 0.1)) {
        return share;
      }
    }
    throw new BadInput(
        "--blocked takes a percentage above 0 and below 100, such as 1% or 0.5%, not '"
            + blocked
            + "'");
  }
}
