package dev.isobar.scenario.table;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The time zones that the text around a table's dates names. */
public final class ZoneNames {
  /** As in HourUTC, Time (GMT+1), MTU (CET/CEST) or Europe/Oslo. */
  private static final Pattern KNOWN =
      Pattern.compile(
          "(?:UTC|GMT|(?<![a-z])(?:utc|gmt))([-+]\\d\\d?(?::\\d\\d)?)?|(?<![A-Z])([CEW]E)S?T\\b"
              + "|((?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific|US)/[\\w/]+)");

  /** EST may or may not keep summer time, and CST, IST and BST each name several zones. */
  private static final Pattern UNCLEAR =
      Pattern.compile(
          "(?<![A-Za-z])(A?[ECMPW][SDP]T|[ECP]T|[ABHIJK]ST|NZ[SD]T|MES?Z|MSK|SGT|HKT)(?![A-Za-z/])"
              + "|(?i:[_(]([ecmp][sdp]t|ces?t)\\b|(eastern|central|mountain|pacific|standard) time)");

  private ZoneNames() {}

  /** The zone that a text states, or null if it states none that has one meaning. */
  public static @Nullable ZoneId in(String text) {
    Matcher zone = KNOWN.matcher(text);
    try {
      if (!zone.find()) {
        return null;
      }
      return zone.group(3) != null
          ? ZoneId.of(zone.group(3))
          : zone.group(2) != null
              ? ZoneId.of(zone.group(2) + "T")
              : ZoneOffset.of(requireNonNullElse(zone.group(1), "Z"));
    } catch (DateTimeException noSuchZone) {
      return null;
    }
  }

  /** Whether a text speaks against presuming UTC. */
  public static boolean namesOtherThanUtc(String text) {
    return UNCLEAR.matcher(text).find()
        || (KNOWN.matcher(text).find() && !ZoneOffset.UTC.equals(in(text)));
  }

  public static BadInput unsettled(Table table, String text) {
    return table
        .place(0)
        .error(
            "'"
                + text
                + "' leaves the zone of its times open; set zone to one such as Europe/Berlin, America/New_York or -05:00");
  }
}
