package dev.isobar.scenario.keys;

import dev.isobar.core.model.Forecast;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.series.Quantity;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The top-level keys that hold across a federation. */
final class RuleKeys {
  private static final Keys MIGRATION_KEYS = new Keys();
  private static final Key<Long> MIGRATION_TIME =
      MIGRATION_KEYS.add(
          "time",
          Scalars.TIME,
          "How long a running job pauses when moved, besides the link's delay.");

  private static final Keys CALL_KEYS = new Keys();
  private static final Key<Long> MAX_DELAY =
      CALL_KEYS.add(
          "maxDelay",
          Scalars.TIME,
          "The longest one-way delay from a call's home to its site. Default 150ms.");

  private static final Keys FORECAST_KEYS = new Keys();
  private static final Key<Double> ERROR =
      FORECAST_KEYS.add(
          "error",
          Scalars.SHARE,
          "The standard deviation of a future value's error, as a share of the mean. Default 5%.");
  private static final Key<Long> HORIZON =
      FORECAST_KEYS.add("horizon", Scalars.TIME, "How far ahead it reaches. Default 4d.");

  private static final Keys SPAN_KEYS = new Keys();
  private static final Key<Long> FROM = SPAN_KEYS.add("from", Scalars.TIME, "Default 0.");
  private static final Key<Long> TO =
      SPAN_KEYS.add("to", Scalars.TIME, "Default: when the last job ends.");

  private static final Keys CLOUD_KEYS = new Keys();
  private static final Key<String> NAME =
      CLOUD_KEYS.addRequired("name", Scalars.TEXT, "The cloud's name.");
  private static final Key<Double> SPEED =
      CLOUD_KEYS.add("speed", Scalars.NUMBER, "The speed of a core. Default 1.");
  private static final Key<Double> PRICE =
      CLOUD_KEYS.add("price", Scalars.NUMBER, "For each second on each core.");
  private static final Key<Section> CARBON =
      CLOUD_KEYS.add("carbon", SeriesKeys.FORM, "Grams of CO2 equivalent for a kilowatt-hour.");
  private static final Key<Double> EFFICIENCY =
      CLOUD_KEYS.add(
          "efficiency", Scalars.NUMBER, "Seconds of a core of speed 1 for a joule. Default 0.05.");
  private static final Key<Long> DELAY =
      CLOUD_KEYS.add("delay", Scalars.TIME, "One way, from any site. Default 0.");
  private static final Key<String> ADDRESS =
      CLOUD_KEYS.add("address", Scalars.TEXT, SiteKeys.ADDRESS_MEANING);

  private static final Keys OVERFLOW_KEYS = new Keys();
  private static final Key<List<Section>> CLOUDS =
      OVERFLOW_KEYS.addRequired(
          "clouds", new ListOf<>(CLOUD_KEYS), "External clouds, each with room for any job.");
  private static final Key<Long> AFTER =
      OVERFLOW_KEYS.add(
          "after", Scalars.TIME, "How long a batch job queues before it overflows. Default 1m.");
  private static final Key<Double> BUDGET =
      OVERFLOW_KEYS.add(
          "budget", Scalars.NUMBER, "The most to spend on them in all. Default: no limit.");

  static final Keys KEYS = new Keys();
  private static final Key<Long> REPORT_INTERVAL =
      KEYS.add(
          "reportInterval",
          Scalars.TIME,
          "The least time between a site's load reports; 0 reports every change. Default 1s.");
  private static final Key<Section> MIGRATION =
      KEYS.add("migration", MIGRATION_KEYS, "What moving a job costs.");
  private static final Key<Section> CALLS = KEYS.add("calls", CALL_KEYS, "Limits on calls.");
  private static final Key<Integer> MAX_ATTEMPTS =
      KEYS.add(
          "maxAttempts",
          Scalars.INTEGER,
          "How often a batch job is started before it has failed. Default 5.");
  private static final Key<Section> OVERFLOW =
      KEYS.add("overflow", OVERFLOW_KEYS, "Where work goes that the sites have no room for.");
  private static final Key<Section> MEASURE =
      KEYS.add("measure", SPAN_KEYS, "The part of the run that results cover.");

  private static final Key<Section> FORECAST =
      KEYS.add(
          "forecast", FORECAST_KEYS, "What policies know of future carbon and electricity prices.");

  private RuleKeys() {}

  static Rules read(Section root, SiteNames sites, ScenarioContext context) {
    Rules usual = Rules.DEFAULT;
    Section measure = root.section(MEASURE);
    return root.build(
        () ->
            new Rules(
                root.get(REPORT_INTERVAL, usual.reportInterval()),
                root.section(MIGRATION).get(MIGRATION_TIME, usual.migrationTime()),
                root.section(CALLS).get(MAX_DELAY, usual.maxCallDelay()),
                root.get(MAX_ATTEMPTS, usual.maxAttempts()),
                overflow(root.section(OVERFLOW), sites, context),
                measure.build(() -> new Span(measure.get(FROM, 0L), measure.get(TO, Time.NEVER))),
                forecast(root.section(FORECAST))));
  }

  private static Forecast forecast(Section forecast) {
    Forecast usual = Forecast.DEFAULT;
    return forecast.build(
        () ->
            new Forecast(
                forecast.get(ERROR, usual.error()), forecast.get(HORIZON, usual.horizon())));
  }

  private static Overflow overflow(Section overflow, SiteNames sites, ScenarioContext context) {
    Set<String> names = new HashSet<>();
    List<Overflow.Cloud> clouds = new ArrayList<>();
    for (Section cloud : overflow.get(CLOUDS, List.of())) {
      String name = cloud.get(NAME);
      cloud.require(names.add(name) && !sites.contains(name), NAME, "is taken by a site or cloud");
      clouds.add(
          cloud.build(
              () ->
                  new Overflow.Cloud(
                      name,
                      cloud.get(SPEED, 1.0),
                      tariff(cloud, context),
                      cloud.get(EFFICIENCY, 0.05),
                      cloud.get(DELAY, 0L),
                      cloud.find(ADDRESS))));
    }
    return overflow.build(
        () ->
            new Overflow(
                clouds,
                overflow.get(AFTER, Overflow.DEFAULT_AFTER),
                overflow.get(BUDGET, Overflow.NO_BUDGET_LIMIT)));
  }

  private static Tariff tariff(Section cloud, ScenarioContext context) {
    HourlySeries carbon =
        cloud.has(CARBON)
            ? SeriesKeys.read(cloud.get(CARBON), Quantity.CARBON, context)
            : HourlySeries.ZERO;
    return new Tariff(
        cloud.get(PRICE, 0.0), HourlySeries.ZERO, carbon, SiteKeys.statedRates(cloud));
  }

  /** The scenario's tree, with the values of the clouds' carbon files in place of their names. */
  static Node.Mapping standalone(Section root, Overflow read) {
    if (read.clouds().isEmpty()) {
      return root.node();
    }
    Section overflow = root.get(OVERFLOW);
    List<Node> clouds = new ArrayList<>();
    for (Section cloud : overflow.get(CLOUDS)) {
      Node.Mapping node = cloud.node();
      HourlySeries carbon = read.clouds().get(clouds.size()).tariff().carbon();
      clouds.add(
          cloud.has(CARBON)
              ? node.with(CARBON.name(), SeriesKeys.written(carbon, node.place()))
              : node);
    }
    Node.Mapping node = overflow.node();
    return root.node()
        .with(OVERFLOW.name(), node.with(CLOUDS.name(), new Node.Sequence(clouds, node.place())));
  }
}
