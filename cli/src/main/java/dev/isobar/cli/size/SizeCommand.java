package dev.isobar.cli.size;

import dev.isobar.cli.PolicyOptions;
import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.ScenarioOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.study.size.Sizer;
import dev.isobar.study.size.Sizing;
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

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--blocked",
      paramLabel = "SHARE",
      required = true,
      description =
          "The largest share of any origin's calls that may be blocked in an hour, such as 1%%.")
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
    Sizer sizer =
        new Sizer(options.file(policies::applyTo), options.plugins().catalog(), share)
            .waitSeconds(waitSeconds)
            .surviveSiteLoss(survive == 1)
            .seeds(seeds);
    Sizing sizing;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      sizing = sizer.run(bar);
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
