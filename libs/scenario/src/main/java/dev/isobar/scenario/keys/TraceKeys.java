package dev.isobar.scenario.keys;

import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Site;
import dev.isobar.scenario.trace.Field;
import dev.isobar.scenario.trace.Inspection;
import dev.isobar.scenario.trace.TimedTrace;
import dev.isobar.scenario.trace.Timing;
import dev.isobar.scenario.trace.Trace;
import dev.isobar.scenario.trace.TraceClock;
import dev.isobar.scenario.trace.TraceFile;
import dev.isobar.scenario.trace.TraceFormat;
import dev.isobar.scenario.trace.TraceFormats;
import dev.isobar.scenario.trace.TraceSource;
import dev.isobar.scenario.workload.Distribution;
import dev.isobar.scenario.workload.JobTemplate;
import dev.isobar.scenario.workload.Origins;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.MapOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Place;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import dev.isobar.scenario.yaml.Setting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys beside {@code trace}. */
public final class TraceKeys {
  private static final Keys COLUMN_KEYS = new Keys();
  private static final Key<String> COLUMN_NAME =
      COLUMN_KEYS.addMain("name", Scalars.TEXT, "The column's name, or its position from 1.");
  private static final Key<Double> UNIT =
      COLUMN_KEYS.add(
          "unit", Scalars.SECONDS, "What a bare time in it counts, such as 1ms or 1m. Default 1s.");

  private static final Keys FIELD_KEYS = new Keys();
  private static final Map<Field, Key<Section>> FIELDS = new LinkedHashMap<>();

  static {
    for (Field field : Field.values()) {
      FIELDS.put(field, FIELD_KEYS.add(field.label(), COLUMN_KEYS, field.meaning()));
    }
  }

  static final Keys KEYS = Keys.including(JobKeys.KEYS, ClockKeys.KEYS, ClockKeys.NOTATION_KEYS);
  static final Key<String> TRACE =
      KEYS.add(
          "trace",
          Scalars.TEXT,
          "A file of jobs, plain or gzipped. Job fields beside it are defaults.");
  private static final Key<TraceFormat> FORMAT =
      KEYS.add(
          "format",
          Scalars.of(Map.of("enum", TraceFormats.names()), TraceFormats::named),
          "Default: recognised from the file.");
  private static final Key<List<String>> HEADER =
      KEYS.add(
          "header",
          new ListOf<>(Scalars.TEXT),
          "Names for the columns of a file that has no header.");
  private static final Key<Section> COLUMNS =
      KEYS.add("columns", FIELD_KEYS, "Which column of a CSV holds which field.");
  private static final Key<Long> INTERVAL =
      KEYS.add(
          "interval",
          Scalars.TIME,
          "The length of a row of counts. Default: the usual step between rows.");
  private static final Key<Map<String, String>> ORIGINS =
      KEYS.add(
          "origins",
          new MapOf<>(Scalars.TEXT),
          "The site for each of the trace's origins or partitions.");
  private static final Key<Long> SHIFT =
      KEYS.add("shift", Scalars.TIME, "Makes all its jobs arrive this much later.");
  private static final Key<Double> SPEED_UP =
      KEYS.add("speedUp", Scalars.NUMBER, "Makes its jobs arrive this many times as fast.");
  static final Key<Double> LOAD =
      KEYS.add(
          "load",
          Scalars.SHARE,
          "Speeds its arrivals up or down to offer this load to all the sites.");
  private static final Key<Double> SCALE =
      KEYS.add(
          "scale",
          Scalars.SHARE,
          "Repeats or thins out its jobs by this factor, keeping its clock.");

  private TraceKeys() {}

  /** Reads a trace by itself, with settings that could stand beside it in a scenario. */
  public static Inspection inspect(Path file, Map<String, String> settings) {
    Place place = new Place(file.toString(), 0);
    Node.Mapping none = new Node.Mapping(Map.of(), place);
    Node tree = none.with(TRACE.name(), new Node.Scalar(file.toString(), place));
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      tree = new Setting(setting.getKey(), setting.getValue()).applyTo(tree, KEYS);
    }
    Section entry = KEYS.read(tree, "");
    ScenarioContext context = new ScenarioContext(Path.of(""), new Section(none, "clock"));
    return Inspection.of(read(entry, context, new TraceClock(), true));
  }

  static TimedTrace read(Section entry, ScenarioContext context, TraceClock clock) {
    return read(entry, context, clock, false);
  }

  private static TimedTrace read(
      Section entry, ScenarioContext context, TraceClock clock, boolean onlyCounting) {
    entry.atMostOne(SPEED_UP, LOAD);
    TraceFormat format = entry.find(FORMAT);
    entry.require(
        !entry.has(COLUMNS) || format == null || format.takesColumns(),
        COLUMNS,
        "is for csv and counts; name the columns of another format with header");
    TraceFile file =
        new TraceFile(
            context.file(entry, TRACE),
            header(entry),
            columns(entry.section(COLUMNS)),
            ClockKeys.notation(entry, context.clock),
            entry.get(INTERVAL, 0L));
    // Checked now as calls, whose cores may be fractions, since the file is not opened yet.
    JobTemplate stated = JobKeys.template(entry, JobKind.VOIP);
    Section scenario = context.clock;
    Timing timing =
        entry.build(
            () ->
                new Timing(
                    ClockKeys.nearest(ClockKeys.ALIGN, entry, scenario).find(ClockKeys.ALIGN),
                    ClockKeys.limit(ClockKeys.FROM, entry, scenario),
                    ClockKeys.limit(ClockKeys.TO, entry, scenario),
                    entry.get(SHIFT, 0L),
                    entry.get(SPEED_UP, 1.0),
                    entry.get(SCALE, 1.0)));
    Trace trace = new Trace(file, format, found -> defaults(entry, stated, found, onlyCounting));
    clock.add(trace, timing);
    return new TimedTrace(trace, timing, clock);
  }

  private static JobTemplate defaults(
      Section entry, JobTemplate stated, TraceFormat format, boolean onlyCounting) {
    JobTemplate template = JobKeys.template(entry, format.usualKind());
    if (format.holdsCounts() && stated.duration() == null) {
      entry.require(
          onlyCounting,
          JobKeys.DURATION,
          "is required, since counts of calls do not say how long they last");
      return template.withDuration(new Distribution.Constant(0));
    }
    return template;
  }

  /** The names may also be one text with commas, as sacct's {@code --format} takes them. */
  private static List<String> header(Section entry) {
    List<String> names = entry.get(HEADER, List.of());
    return names.size() == 1
        ? List.of(names.get(0).replaceAll("%-?\\d+", "").split(",", -1))
        : names;
  }

  private static Map<Field, TraceFile.Column> columns(Section section) {
    Map<Field, TraceFile.Column> columns = new LinkedHashMap<>();
    FIELDS.forEach(
        (field, key) -> {
          if (section.has(key)) {
            Section column = section.get(key);
            column.require(column.get(UNIT, 1.0) > 0, UNIT, "must be above 0");
            columns.put(
                field,
                new TraceFile.Column(
                    column.get(COLUMN_NAME, field.label()), column.get(UNIT, 1.0)));
          }
        });
    return columns;
  }

  /** The trace as a source for these sites, which {@code derived} says were made from it. */
  static TraceSource source(
      Section entry, TimedTrace trace, SiteNames names, List<Site> sites, boolean derived) {
    Map<String, List<Integer>> renamed = new HashMap<>();
    entry
        .get(ORIGINS, Map.of())
        .forEach(
            (origin, site) ->
                renamed.put(origin, entry.build(() -> names.find(ORIGINS.name(), site))));
    List<String> origin = entry.get(JobKeys.ORIGIN, List.of());
    boolean asked =
        origin.size() == 1
            && origin.get(0).equalsIgnoreCase("partition")
            && !names.contains("partition");
    boolean byPartition = asked || entry.has(ORIGINS) || (derived && origin.isEmpty());
    Origins otherwise = asked ? Origins.NONE : JobKeys.origins(entry, names);
    double load = entry.get(LOAD, 0.0);
    entry.require(
        !entry.has(LOAD) || (load > 0 && load <= 10), LOAD, "must be a share such as 0.7 or 70%");
    entry.require(
        !entry.has(LOAD) || !derived,
        LOAD,
        "cannot be set for sites that are sized from the trace");
    return new TraceSource(
        trace,
        new TraceSource.Homes(names, byPartition, renamed, otherwise),
        entry.has(LOAD) ? new TraceSource.TargetLoad(sites, load) : null);
  }
}
