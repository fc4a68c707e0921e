package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import java.util.List;

/** The formats that Isobar reads. */
public final class TraceFormats {
  /** In the order in which they are tried on a file. */
  static final List<TraceFormat> ALL =
      List.of(
          new CsvFormat(),
          new SacctFormat(),
          new GwfFormat(),
          new SwfFormat(),
          CallRecordFormat.ASTERISK,
          CallRecordFormat.FREESWITCH,
          new CountsFormat(),
          new WfFormat());

  private TraceFormats() {}

  public static List<String> names() {
    return ALL.stream().map(TraceFormat::name).toList();
  }

  /** The format of this name in any letter case, or an {@link InvalidField}. */
  public static TraceFormat named(String field, String name) {
    for (TraceFormat format : ALL) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw new InvalidField(
        field, "must be one of " + String.join(", ", names()) + ", not '" + name + "'");
  }
}
