package dev.isobar.scenario.keys;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Labels;
import dev.isobar.scenario.series.Quantity;
import dev.isobar.scenario.series.SeriesInspection;
import dev.isobar.scenario.series.SeriesTable;
import dev.isobar.scenario.trace.Inspection;
import dev.isobar.scenario.trace.TimedTrace;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Place;
import dev.isobar.scenario.yaml.Section;
import dev.isobar.scenario.yaml.Setting;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a trace or a series by itself, with settings that could stand beside it in a scenario. */
public final class FileInspector {
  private static final String FORMAT = "format";

  private final Path file;
  private final Map<String, String> settings;
  private final Node.Mapping empty;
  private @Nullable TimedTrace trace;

  /** The setting {@code format} may also be {@code carbon} or {@code price}. */
  public FileInspector(Path file, Map<String, String> settings) {
    this.file = file;
    this.settings = new LinkedHashMap<>(settings);
    empty = new Node.Mapping(Map.of(), new Place(file.toString(), 0));
  }

  /** What the file holds if it is a series, or null if it is to be read as a trace. */
  public @Nullable SeriesInspection series() {
    Quantity quantity = quantity();
    if (quantity == null) {
      return null;
    }
    Map<String, String> keys = new LinkedHashMap<>(settings);
    keys.remove(FORMAT);
    ScenarioContext context = context();
    Section series = section(SeriesKeys.KEYS, SeriesKeys.FILE, keys);
    // A run's reading, which checks start too.
    SeriesKeys.read(series, quantity, context);
    return SeriesInspection.of(context.series(SeriesKeys.file(series, quantity, context)));
  }

  public Inspection trace() {
    return Inspection.of(timed());
  }

  private TimedTrace timed() {
    if (trace == null) {
      trace = TraceKeys.read(section(TraceKeys.KEYS, TraceKeys.TRACE, settings), context(), true);
    }
    return trace;
  }

  private @Nullable Quantity quantity() {
    String format = settings.get(FORMAT);
    String unit = settings.get(SeriesKeys.UNIT.name());
    for (Quantity quantity : Quantity.values()) {
      if (format == null
          ? unit != null && quantity.hasUnit(unit)
          : Labels.of(quantity).equalsIgnoreCase(format)) {
        return quantity;
      }
    }
    if (format != null || !allFit(SeriesKeys.KEYS)) {
      return null;
    }
    if (allFit(TraceKeys.KEYS)) {
      return timed().trace().isRecognised() ? null : SeriesTable.quantityOf(file);
    }
    Quantity named = SeriesTable.quantityOf(file);
    if (named == null) {
      throw new BadInput(file + " does not say what it holds; set format to carbon or price");
    }
    return named;
  }

  private boolean allFit(Keys keys) {
    for (String path : settings.keySet()) {
      if (keys.part(path.split("\\.", -1)[0]) == null) {
        return false;
      }
    }
    return true;
  }

  private Section section(Keys keys, Key<String> path, Map<String, String> values) {
    Node tree = empty.with(path.name(), new Node.Scalar(file.toString(), empty.place()));
    for (Map.Entry<String, String> setting : values.entrySet()) {
      tree = new Setting(setting.getKey(), setting.getValue()).applyTo(tree, keys);
    }
    return keys.read(tree, "");
  }

  private ScenarioContext context() {
    return new ScenarioContext(Path.of(""), new Section(empty, "clock"));
  }
}
