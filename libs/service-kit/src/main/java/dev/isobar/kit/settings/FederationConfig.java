package dev.isobar.kit.settings;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Spelling;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import java.util.List;

/**
 * What every service of one federation must have in common.
 *
 * @param digest of the scenario's sites, network and rules
 * @param seriesFromFiles whether any carbon or price comes from a file
 */
public record FederationConfig(
    Scenario scenario, String digest, boolean seriesFromFiles, PolicyCatalog catalog) {
  public static FederationConfig of(ScenarioFile file, PolicyCatalog catalog) {
    return new FederationConfig(
        file.scenario(catalog), file.federationDigest(), file.readsSeriesFiles(), catalog);
  }

  public Federation federation() {
    return scenario.federation();
  }

  /** The index of a site, or an {@link InvalidField} that names {@code field}. */
  public int site(String field, String name) {
    int index = federation().indexOf(name);
    if (index < 0) {
      List<String> names = federation().sites().stream().map(Site::name).toList();
      throw new InvalidField(field, "'" + name + "' is not a site; " + Spelling.hint(name, names));
    }
    return index;
  }

  /** As scenarios spell it: {@code broker}, {@code eu/node}, {@code eu/balancer}. */
  public String nameOf(Address service) {
    return service.equals(Address.BROKER)
        ? "broker"
        : federation().site(service.site()).name() + "/" + Labels.of(service.role());
  }
}
