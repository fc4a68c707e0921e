package dev.isobar.cli.policies;

import dev.isobar.cli.PluginOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.catalog.Parameters;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.policy.Provider;
import dev.isobar.text.Json;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Lists the policies. */
@Command(name = "policies", description = "List the policies, their parameters and defaults.")
public final class PoliciesCommand implements Subcommand {
  /** One policy, for {@code --json}. */
  public record Listed(String name, String summary, List<Parameters.Description> parameters) {}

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
    } else {
      print(
          out,
          "Placement policies (policy: NAME, or policy: {name: NAME, PARAMETER: VALUE})",
          listing.policies());
      out.println();
      print(out, "Power policies (powerPolicy: ...)", listing.powerPolicies());
    }
    return 0;
  }

  private static List<Listed> list(List<? extends Provider<?>> providers) {
    return providers.stream()
        .map(
            provider ->
                new Listed(
                    provider.name(), provider.summary(), Parameters.describe(provider.defaults())))
        .sorted(Comparator.comparing(Listed::name))
        .toList();
  }

  private static void print(PrintWriter out, String heading, List<Listed> policies) {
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
