package dev.isobar.scenario.keys;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.series.Quantity;
import dev.isobar.scenario.series.Series;
import dev.isobar.scenario.series.SeriesFile;
import dev.isobar.scenario.trace.TraceClock;
import dev.isobar.scenario.yaml.Form;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.MapOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Place;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of something that changes over time. A bare value is a constant, or a file's name. */
final class SeriesKeys {
  static final Keys KEYS = Keys.including(ClockKeys.NOTATION_KEYS);
  private static final Key<List<Double>> HOURLY =
      KEYS.addMain(
          "hourly",
          new ListOf<>(Scalars.NUMBER),
          "One value for each hour, repeated when they run out.");
  private static final Key<List<Double>> VALUES =
      KEYS.add(
          "values",
          new ListOf<>(Scalars.NUMBER),
          "One value for each step, repeated when they run out.");
  private static final Key<Long> STEP =
      KEYS.add(
          "step",
          Scalars.TIME,
          "How long each of values holds: a part of an hour, from 5m. Default 1h.");
  static final Key<String> FILE =
      KEYS.add("file", Scalars.TEXT, "A CSV of dates and values, repeated when it runs out.");
  private static final Key<String> COLUMN =
      KEYS.add("column", Scalars.TEXT, "The file's column of values, if it has several.");
  private static final Key<String> TIME =
      KEYS.add("time", Scalars.TEXT, "The file's column of dates, if it has several.");
  private static final Key<String> TIME_OF_DAY =
      KEYS.add(
          "timeOfDay",
          Scalars.TEXT,
          "The file's column of times or hours, if its dates have none.");
  static final Key<String> UNIT =
      KEYS.add(
          "unit",
          Scalars.of(
              Map.of(
                  "enum",
                  Stream.of(Quantity.values()).flatMap(each -> each.units().stream()).toList()),
              (path, text) -> text),
          "The unit of the values. Default: what the file's header states.");
  private static final Key<Map<String, String>> WHERE =
      KEYS.add(
          "where",
          new MapOf<>(Scalars.TEXT),
          "Reads only the rows with these cells, by column, such as {Area: north}.");
  private static final Key<String> START =
      KEYS.add(
          "start",
          Scalars.TEXT,
          "The file's date at time 0. Default: that of a dated trace, or else its first row. With values, a time such as 20m.");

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

  static HourlySeries read(Section series, Quantity quantity, ScenarioContext context) {
    if (!series.has(FILE)) {
      return listed(series, quantity);
    }
    SeriesFile file = file(series, quantity, context);
    Series read = context.series(file);
    if (series.has(START)) {
      long date = ClockKeys.date(series, START, read.zone());
      series.require(read.covers(date), START, "must be " + read.span() + ", as the file is");
      return context.seriesFrom(file, date, "as start says");
    }
    List<TraceClock.Period> periods = context.traces.periods();
    if (periods.isEmpty()) {
      return context.seriesFrom(file, read.grid().start(), "its first row");
    }
    TraceClock.Period first = periods.get(0);
    for (TraceClock.Period period : periods) {
      series.require(
          period.zero() == first.zero(),
          START,
          "is required, since time 0 is another date in "
              + period.trace()
              + " than in "
              + first.trace());
      if (!read.covers(period.zero()) || !read.covers(period.last())) {
        throw series.error(
            "does not cover the dates of "
                + period.trace()
                + ", from "
                + read.date(period.zero())
                + " to "
                + read.date(period.last())
                + ": "
                + read.file()
                + " runs "
                + read.span()
                + ". Set start to the date of it to use at time 0");
      }
    }
    return context.seriesFrom(file, first.zero(), "as in " + first.trace());
  }

  static SeriesFile file(Section series, Quantity quantity, ScenarioContext context) {
    series.atMostOne(FILE, HOURLY, VALUES);
    series.atMostOne(FILE, STEP);
    // The clock's zone is that of the traces, and does not apply.
    return new SeriesFile(
        context.file(series, FILE),
        quantity,
        series.find(COLUMN),
        series.find(TIME),
        series.find(TIME_OF_DAY),
        unit(series, quantity),
        series.get(WHERE, Map.of()),
        ClockKeys.notation(series, series));
  }

  /** The series as it would be written with no file. */
  static Node written(HourlySeries series, Place place) {
    Node values =
        new Node.Sequence(
            series.steps().stream()
                .<Node>map(value -> new Node.Scalar(value.toString(), place))
                .toList(),
            place);
    if (series.isHourly()) {
      return values;
    }
    return new Node.Mapping(Map.of(VALUES.name(), values), place)
        .with(STEP.name(), new Node.Scalar(TimeText.format(series.step()), place))
        .with(START.name(), new Node.Scalar(TimeText.format(series.offset()), place));
  }

  private static HourlySeries listed(Section series, Quantity quantity) {
    Key<List<Double>> key = series.has(VALUES) ? VALUES : HOURLY;
    if (series.has(VALUES)) {
      series.only("needs a file, in place of values", VALUES, UNIT, STEP, START);
    } else {
      series.only("needs a file or values", HOURLY, UNIT);
    }
    String unit = requireNonNullElse(unit(series, quantity), quantity.units().get(0));
    double factor = quantity.convert(1, unit);
    List<Double> values = series.get(key).stream().map(value -> value * factor).toList();
    series.require(!values.isEmpty(), key, "needs at least one value");
    if (quantity == Quantity.CARBON && values.stream().anyMatch(value -> value < 0)) {
      throw series.error("must not be negative");
    }
    return series.build(
        () ->
            new HourlySeries(values, series.get(STEP, Time.HOUR), 0)
                .from(TimeText.parse(START.name(), series.get(START, "0"))));
  }

  private static @Nullable String unit(Section series, Quantity quantity) {
    String unit = series.find(UNIT);
    series.require(
        unit == null || quantity.hasUnit(unit),
        UNIT,
        "must be one of " + String.join(", ", quantity.units()));
    return unit;
  }
}
