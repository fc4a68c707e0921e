package dev.isobar.cli.policies;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.cli.PluginOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.catalog.Parameters;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Labels;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.PolicyProvider.Purpose;
import dev.isobar.core.policy.Provider;
import dev.isobar.text.Json;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Lists the policies, grouped by what they are for. */
@Command(name = "policies", description = "List the policies, their parameters and defaults.")
public final class PoliciesCommand implements Subcommand {
  /** One policy, for {@code --json}. A power policy has no purpose. */
  public record Listed(
      String name,
      String summary,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String purpose,
      List<Parameters.Description> parameters) {}

  /** Both kinds, for {@code --json}. */
  public record Listing(List<Listed> policies, List<Listed> powerPolicies) {}

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Option(names = "--json", description = "Print the list as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    PolicyCatalog catalog = plugins.catalog();
    Listing listing = new Listing(list(catalog.policies()), list(catalog.powerPolicies()));
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      Json.print(out, listing);
      return 0;
    }
    out.println("Placement policies (policy: NAME, or policy: {name: NAME, PARAMETER: VALUE})");
    for (Purpose purpose : Purpose.values()) {
      print(
          out,
          heading(purpose),
          listing.policies().stream()
              .filter(one -> Labels.of(purpose).equals(one.purpose()))
              .toList());
    }
    print(out, "Power policies (powerPolicy: ...)", listing.powerPolicies());
    return 0;
  }

  private static String heading(Purpose purpose) {
    return switch (purpose) {
      case BASELINE -> "Baselines, which know nothing of load";
      case PLACEMENT -> "For short waits, by choosing each job's site as it arrives";
      case REBALANCING -> "For short waits, by moving jobs between sites";
      case SAVING -> "For less energy, carbon or cost";
      case COMMUNICATION -> "For jobs that talk to each other";
      case OTHER -> "Others";
    };
  }

  private static List<Listed> list(List<? extends Provider<?>> providers) {
    return providers.stream()
        .map(
            provider ->
                new Listed(
                    provider.name(),
                    provider.summary(),
                    provider instanceof PolicyProvider<?> policy
                        ? Labels.of(policy.purpose())
                        : null,
                    Parameters.describe(provider.defaults())))
        .sorted(Comparator.comparing(Listed::name))
        .toList();
  }

  private static void print(PrintWriter out, String heading, List<Listed> policies) {
    out.println();
    out.println(heading);
    for (Listed policy : policies) {
      out.println();
      out.println("  " + policy.name() + ": " + policy.summary());
      Table table = new Table();
      for (Parameters.Description parameter : policy.parameters()) {
        table.row("    ", parameter.name() + " = " + parameter.defaultValue(), parameter.meaning());
      }
      table.print(out);
    }
  }
}
