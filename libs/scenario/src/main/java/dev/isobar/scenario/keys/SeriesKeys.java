package dev.isobar.scenario.keys;

import dev.isobar.core.model.HourlySeries;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.HourlyFile;
import dev.isobar.scenario.table.Notation;
import dev.isobar.scenario.yaml.Form;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Place;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of something that changes by the hour. A bare value is a constant, or a file's name. */
final class SeriesKeys {
  private static final Keys KEYS = Keys.including(ClockKeys.NOTATION_KEYS);
  private static final Key<List<Double>> HOURLY =
      KEYS.addMain(
          "hourly",
          new ListOf<>(Scalars.NUMBER),
          "One value for each hour, repeated when they run out.");
  private static final Key<String> FILE =
      KEYS.add("file", Scalars.TEXT, "A CSV of dates and values, repeated when it runs out.");
  private static final Key<String> COLUMN =
      KEYS.add("column", Scalars.TEXT, "The file's column of values, if it has several.");
  private static final Key<String> START =
      KEYS.add(
          "start", Scalars.TEXT, "The file's date and hour at time 0. Default: its first row.");

  static final Form<Section> FORM =
      new Form<>() {
        @Override
        public Section read(Node node, String path) {
          return KEYS.read(expand(node), path);
        }

        @Override
        public Node expand(Node node) {
          return node instanceof Node.Scalar name && name.text().matches(".*\\.[A-Za-z]{2,4}")
              ? new Node.Mapping(Map.of(FILE.name(), node), node.place())
              : KEYS.expand(node);
        }

        @Override
        public @Nullable Form<?> part(String step) {
          return KEYS.part(step);
        }

        @Override
        public Map<String, Object> schema() {
          return Map.of("anyOf", List.of(KEYS.schema(), Map.of("type", "string")));
        }
      };

  private SeriesKeys() {}

  static HourlySeries carbon(Section series, ScenarioContext context) {
    // Electricity Maps gives direct and life-cycle figures; the second count all that is emitted.
    List<Double> values =
        series.has(FILE)
            ? values(series, open(series, context, List.of("lca", "lifecycle", "intensity", "co2")))
            : listed(series);
    if (values.stream().anyMatch(value -> value < 0)) {
      throw series.error("must not be negative");
    }
    return new HourlySeries(values);
  }

  static HourlySeries price(Section series, ScenarioContext context) {
    if (!series.has(FILE)) {
      return new HourlySeries(listed(series));
    }
    HourlyFile file = open(series, context, List.of("price"));
    // Exchanges quote megawatt-hours.
    double kilowattHours = Header.plain(file.columnName()).contains("mwh") ? 1000 : 1;
    return new HourlySeries(
        values(series, file).stream().map(value -> value / kilowattHours).toList());
  }

  /** The series as it would be written with no file. */
  static Node written(HourlySeries series, Place place) {
    return new Node.Sequence(
        series.values().stream()
            .<Node>map(value -> new Node.Scalar(value.toString(), place))
            .toList(),
        place);
  }

  private static List<Double> listed(Section series) {
    series.only("needs a file", HOURLY);
    series.require(!series.get(HOURLY).isEmpty(), HOURLY, "needs at least one value");
    return series.get(HOURLY);
  }

  private static HourlyFile open(Section series, ScenarioContext context, List<String> hints) {
    series.atMostOne(FILE, HOURLY);
    // These files are in UTC, whatever zone the traces have.
    Notation notation = ClockKeys.notation(series, series);
    return context.hourly(context.file(series, FILE), series.find(COLUMN), hints, notation);
  }

  private static List<Double> values(Section series, HourlyFile file) {
    Long start = series.has(START) ? ClockKeys.date(series, START, series) : null;
    return series.build(() -> file.values(start));
  }
}
