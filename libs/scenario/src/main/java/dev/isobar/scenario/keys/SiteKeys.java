package dev.isobar.scenario.keys;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Tariff;
import dev.isobar.scenario.series.Quantity;
import dev.isobar.scenario.workload.Distribution;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.rng.UniformRandomProvider;

/** The keys of one entry of {@code sites}, and the sites that it describes. */
final class SiteKeys {
  static final Keys KEYS = new Keys();
  static final Key<String> NAME = KEYS.add("name", Scalars.TEXT, "The site's name.");
  static final Key<Integer> COUNT =
      KEYS.add("count", Scalars.INTEGER, "Above 1, that many sites: name-1, name-2, ...");
  static final Key<Section> FROM_TRACE =
      KEYS.add(
          "fromTrace",
          DerivedSites.KEYS,
          "One site for each partition or origin of the traces, sized for a load.");
  static final Key<Section> SERVERS =
      KEYS.add("servers", DistributionKeys.QUANTITY.keys, "Default 1.");
  private static final Key<Integer> PROCESSORS =
      KEYS.add("processorsPerServer", Scalars.INTEGER, "Default 1, or the preset's.");
  private static final Key<Section> CORES =
      KEYS.add(
          "coresPerProcessor",
          DistributionKeys.QUANTITY.keys,
          "Default 8, or the preset's; with fromTrace, 1.");
  private static final Key<Integer> GPUS =
      KEYS.add("gpusPerServer", Scalars.INTEGER, "The GPUs of each server. Default 0.");
  private static final Key<Section> SPEED =
      KEYS.add("speed", DistributionKeys.QUANTITY.keys, "The speed of a core. Default 1.");
  private static final Key<Section> BACKGROUND_LOAD =
      KEYS.add(
          "backgroundLoad",
          DistributionKeys.QUANTITY.keys,
          "The share of its speed that outside work takes.");
  private static final Key<QueueDiscipline> QUEUE =
      KEYS.add(
          "queue",
          Scalars.choice(QueueDiscipline.class),
          "How batch jobs are ordered. Default fcfs.");
  private static final Key<Section> POWER =
      KEYS.add(
          "power",
          PowerKeys.KEYS,
          "A preset, or watts by level, where a term left out is 0. Default: a typical server.");
  private static final Key<Boolean> SLEEP_PROCESSORS =
      KEYS.add("sleepProcessors", Scalars.FLAG, "Whether an unused processor sleeps.");
  private static final Key<Section> PRICE =
      KEYS.add(
          "price",
          DistributionKeys.QUANTITY.keys,
          "Charged to a job for each second on each core.");
  private static final Key<Section> ELECTRICITY_PRICE =
      KEYS.add("electricityPrice", SeriesKeys.FORM, "The price of a kilowatt-hour.");
  private static final Key<Section> CARBON =
      KEYS.add("carbon", SeriesKeys.FORM, "Grams of CO2 equivalent for a kilowatt-hour.");
  private static final Key<Double> MEMORY =
      KEYS.add("memory", Scalars.MEGABYTES, "Megabytes, for the whole site. Default: no limit.");
  private static final Key<Double> BANDWIDTH =
      KEYS.add(
          "bandwidth",
          Scalars.MEGABITS_A_SECOND,
          "Megabits a second, for the whole site. Default: no limit.");
  private static final Key<Integer> CALLS_PER_SERVER =
      KEYS.add("callsPerServer", Scalars.INTEGER, "The most calls that one server carries.");
  private static final Key<Double> CALL_UTILIZATION =
      KEYS.add(
          "callUtilization",
          Scalars.SHARE,
          "The share of a server's cores that calls may hold. Default 1.");
  private static final Key<List<String>> FEATURES =
      KEYS.add(
          "features", new ListOf<>(Scalars.TEXT), "What it offers to jobs that state requires.");
  static final String ADDRESS_MEANING =
      "Where a proxy sends the calls that it carries, such as sip:10.0.0.5:5060.";
  private static final Key<String> ADDRESS = KEYS.add("address", Scalars.TEXT, ADDRESS_MEANING);
  private static final Key<Long> SEED =
      KEYS.add(
          "seed",
          Scalars.WHOLE,
          "Fixes the numbers that these sites draw from distributions. Default 1.");

  private final Section entry;
  private final UniformRandomProvider random;
  private final int processors;
  private final Distribution servers;
  private final Distribution cores;
  private final Distribution speed;
  private final Distribution backgroundLoad;
  private final Distribution price;
  private final PowerModel power;
  private final QueueDiscipline queue;
  private final boolean sleepProcessors;
  private final SiteLimits limits;
  private final List<String> features;

  /** The last site's, which the next shares unless it draws another price. */
  private Tariff tariff;

  SiteKeys(Section entry, ScenarioContext context) {
    this.entry = entry;
    // Not the run's seed: every seed of a study, and every live service, has one federation.
    random = Seeds.stream(entry.get(SEED, 1L), "sites " + entry.get(NAME, ""), 0);
    ServerPreset preset = PowerKeys.preset(entry.section(POWER));
    processors = entry.get(PROCESSORS, preset == null ? 1 : preset.processors);
    servers = distribution(SERVERS, 1);
    cores =
        distribution(
            CORES, preset != null ? preset.coresPerProcessor : entry.has(FROM_TRACE) ? 1 : 8);
    speed = distribution(SPEED, 1);
    backgroundLoad = distribution(BACKGROUND_LOAD, 0);
    price = distribution(PRICE, 0);
    power = entry.has(POWER) ? PowerKeys.read(entry.get(POWER)) : PowerModel.TYPICAL;
    HourlySeries electricityPrice =
        entry.has(ELECTRICITY_PRICE)
            ? SeriesKeys.read(entry.get(ELECTRICITY_PRICE), Quantity.PRICE, context)
            : HourlySeries.ZERO;
    HourlySeries carbon =
        entry.has(CARBON)
            ? SeriesKeys.read(entry.get(CARBON), Quantity.CARBON, context)
            : HourlySeries.ZERO;
    tariff = new Tariff(0, electricityPrice, carbon, statedRates(entry));
    queue = entry.get(QUEUE, QueueDiscipline.FCFS);
    sleepProcessors = entry.get(SLEEP_PROCESSORS, false);
    features = List.copyOf(entry.get(FEATURES, List.of()));
    limits =
        new SiteLimits(
            entry.get(MEMORY, SiteLimits.UNLIMITED),
            entry.get(BANDWIDTH, SiteLimits.UNLIMITED),
            entry.get(CALLS_PER_SERVER, SiteLimits.NONE.callsPerServer()),
            entry.get(CALL_UTILIZATION, 1.0),
            entry.get(GPUS, 0));
  }

  /** The entry's next site, with its own draw of whatever is a distribution. */
  Site site(String name) {
    return new Site(
        name,
        whole(SERVERS, servers),
        processors,
        whole(CORES, cores),
        speed.draw(random),
        backgroundLoad.draw(random),
        queue,
        sleepProcessors,
        power,
        tariff(price.draw(random)),
        limits,
        features,
        entry.find(ADDRESS));
  }

  /** Of a site's entry or a cloud's. */
  static Set<Rate> statedRates(Section place) {
    Set<Rate> stated = EnumSet.allOf(Rate.class);
    stated.removeIf(
        rate -> {
          Node value = place.node().entries().get(rate.key());
          return value == null || value.isNull();
        });
    return stated;
  }

  private Tariff tariff(double drawn) {
    if (drawn != tariff.price()) {
      tariff = new Tariff(drawn, tariff.electricityPrice(), tariff.carbon(), tariff.stated());
    }
    return tariff;
  }

  /** The entry, with the values of its hourly files in place of their names. */
  Node.Mapping standalone() {
    Node.Mapping node = entry.node();
    if (entry.has(ELECTRICITY_PRICE)) {
      node =
          node.with(
              ELECTRICITY_PRICE.name(),
              SeriesKeys.written(tariff.electricityPrice(), node.place()));
    }
    return entry.has(CARBON)
        ? node.with(CARBON.name(), SeriesKeys.written(tariff.carbon(), node.place()))
        : node;
  }

  /** An entry for just this one of its sites, which draws and derives nothing. */
  Node.Mapping standalone(Site site) {
    Map<Key<?>, Object> values = new LinkedHashMap<>();
    values.put(NAME, site.name());
    values.put(SERVERS, site.servers());
    values.put(CORES, site.coresPerProcessor());
    values.put(SPEED, site.speed());
    values.put(BACKGROUND_LOAD, site.backgroundLoad());
    if (entry.has(GPUS)) {
      values.put(GPUS, site.gpusPerServer());
    }
    if (entry.has(PRICE)) {
      values.put(PRICE, site.tariff().price());
    }
    Node.Mapping node = standalone().with(FROM_TRACE.name(), null);
    for (Map.Entry<Key<?>, Object> value : values.entrySet()) {
      node =
          node.with(
              value.getKey().name(), new Node.Scalar(value.getValue().toString(), node.place()));
    }
    return node;
  }

  private Distribution distribution(Key<Section> key, double otherwise) {
    return requireNonNullElse(
        DistributionKeys.QUANTITY.find(entry, key), new Distribution.Constant(otherwise));
  }

  private int whole(Key<?> key, Distribution distribution) {
    double value =
        distribution instanceof Distribution.Constant constant
            ? constant.value()
            : distribution.drawWhole(random);
    InvalidField.require(value == Math.rint(value), key.name(), "must be a whole number");
    InvalidField.requireBetween(key.name(), value, 1, 1_000_000);
    return (int) value;
  }
}
