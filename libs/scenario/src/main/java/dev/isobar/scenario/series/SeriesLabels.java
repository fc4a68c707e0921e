package dev.isobar.scenario.series;

import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.ZoneNames;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a series' file says of its unit and its zone. A heading or a column of their own states
 * them. A title may speak of something else, so it states nothing, but no default is taken against
 * it.
 */
final class SeriesLabels {
  /**
   * No grid stays under this many grams for a kilowatt-hour, and none reaches as many kilograms.
   */
  private static final double MIN_PLAUSIBLE_GRAMS = 2;

  private static final Pattern UNIT_COLUMN =
      Pattern.compile("(?i)^(\\w+[ _])?(units?|uom|einheit)$");
  private static final Pattern ZONE_COLUMN =
      Pattern.compile("(?i)^(time.?zone|zeitzone|tz\\b|utc.?offset)");
  private static final Pattern LOCAL = Pattern.compile("(?i)local");

  /** WattTime's MOER is in pounds. */
  private static final Pattern ANY_UNIT =
      Pattern.compile(
          "(?i)wh(?![a-z])|watt|joule|btu|moer|co[2\u2082](eq?)? ?/"
              + "|(?<![a-z])([kmg]j|lbs?|pounds?|kg|tons?|tonnes?)(co|(?![a-z]))");

  private final SeriesFile file;
  private final SeriesTable layout;
  private final List<String> units;
  private final String timeHeading;
  private final Set<String> zoneCells;

  SeriesLabels(
      SeriesFile file, SeriesTable layout, int column, String timeHeading, Predicate<Row> chosen) {
    this.file = file;
    this.layout = layout;
    this.timeHeading = timeHeading;
    String heading = layout.heading(column);
    Set<String> cells = layout.textsUnder(UNIT_COLUMN, chosen);
    units =
        cells.isEmpty() || file.quantity().unitIn(heading) != null
            ? List.of(heading)
            : cells.stream().map(cell -> heading + " (" + cell + ")").toList();
    zoneCells = layout.textsUnder(ZONE_COLUMN, chosen);
  }

  /** The unit that the file states, or null. */
  Quantity.@Nullable Unit ownUnit() {
    return agreed(units, file.quantity()::unitIn);
  }

  /** The unit of values that reach {@code max}. */
  Quantity.Unit unit(double max) {
    Quantity quantity = file.quantity();
    Quantity.Unit unit =
        file.unit() == null ? ownUnit() : quantity.unitIn(file.unit(), units.get(0));
    if (unit != null) {
      return unit;
    }
    String doubt =
        Stream.concat(units.stream(), layout.titles.stream().filter(title -> !saysGrams(title)))
            .filter(ANY_UNIT.asPredicate())
            .findFirst()
            .orElse(null);
    if (doubt == null && quantity == Quantity.CARBON && (max <= 0 || max >= MIN_PLAUSIBLE_GRAMS)) {
      return new Quantity.Unit("in g/kWh, since no unit is set", 1, 1);
    }
    throw layout
        .table
        .place(0)
        .error(
            "'"
                + (doubt == null ? units.get(0) : doubt)
                + "' leaves the unit of its values open; set unit to "
                + String.join(" or ", quantity.units()));
  }

  private static boolean saysGrams(String title) {
    Quantity.Unit unit = Quantity.CARBON.unitIn(title);
    return unit != null && unit.convert(1) == 1;
  }

  /** The zone that the file states, or null. */
  @Nullable ZoneId zone() {
    ZoneId named = ZoneNames.in(timeHeading);
    return named != null ? named : agreed(zoneCells, ZoneNames::in);
  }

  /** Refuses a file whose times would be taken as UTC against its own words. */
  void requireNoOtherZone() {
    Stream.of(
            zoneCells.stream(),
            Stream.of(timeHeading).filter(LOCAL.asPredicate().or(ZoneNames::namesOtherThanUtc)),
            layout.titles.stream().filter(ZoneNames::namesOtherThanUtc))
        .flatMap(texts -> texts)
        .findFirst()
        .ifPresent(
            text -> {
              throw ZoneNames.unsettled(layout.table, text);
            });
  }

  /** What all the texts mean, or null if they differ or one is not understood. */
  private static <T> @Nullable T agreed(
      Collection<String> texts, Function<String, @Nullable T> meaning) {
    T first = texts.isEmpty() ? null : meaning.apply(texts.iterator().next());
    return first != null && texts.stream().allMatch(text -> first.equals(meaning.apply(text)))
        ? first
        : null;
  }
}
