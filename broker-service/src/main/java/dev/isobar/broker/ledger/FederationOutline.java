package dev.isobar.broker.ledger;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a ledger keeps of a federation: all that its jobs and totals are counted by. The sites'
 * series are left out, since only nodes read them.
 */
record FederationOutline(
    List<Site> sites,
    List<Overflow.Cloud> clouds,
    List<Network.Link> links,
    long delay,
    double loss,
    Span measure) {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY).build();

  static FederationOutline of(Federation federation) {
    Network network = federation.network();
    return new FederationOutline(
        federation.sites().stream().map(FederationOutline::withoutSeries).toList(),
        federation.rules().overflow().clouds(),
        network.links(),
        network.defaultDelay(),
        network.defaultLoss(),
        federation.rules().measure());
  }

  /** A component that is newer than the text has its default. */
  static FederationOutline read(String text) {
    JsonNode outline = JSON.readTree(text);
    complete(outline.get("sites"), Site.of("any", 1, 1));
    complete(outline.get("clouds"), new Overflow.Cloud("any", 1, 0, 1, 0));
    complete(outline.get("links"), new Network.Link(0, 1, 0, 0));
    return JSON.treeToValue(outline, FederationOutline.class);
  }

  String text() {
    return JSON.writeValueAsString(this);
  }

  Federation federation() {
    Rules usual = Rules.DEFAULT;
    return new Federation(
        sites,
        new Network(sites.size(), delay, loss, links),
        new Rules(
            usual.reportInterval(),
            usual.migrationTime(),
            usual.maxCallDelay(),
            usual.maxAttempts(),
            new Overflow(clouds, Overflow.DEFAULT_AFTER, Overflow.NO_BUDGET_LIMIT),
            measure));
  }

  private static Site withoutSeries(Site site) {
    Tariff tariff = site.tariff();
    return site.withTariff(
        new Tariff(tariff.price(), HourlySeries.ZERO, HourlySeries.ZERO, tariff.stated()));
  }

  private static void complete(JsonNode list, Object usual) {
    JsonNode defaults = JSON.valueToTree(usual);
    list.forEach(stored -> fillIn(stored, defaults));
  }

  private static void fillIn(JsonNode stored, JsonNode defaults) {
    if (stored instanceof ObjectNode object) {
      defaults.forEachEntry(
          (name, value) -> {
            object.putIfAbsent(name, value);
            fillIn(object.get(name), value);
          });
    }
  }
}
