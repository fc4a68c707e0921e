package dev.isobar.scenario.keys;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.trace.Field;
import dev.isobar.scenario.trace.TimedTrace;
import dev.isobar.scenario.trace.Timing;
import dev.isobar.scenario.trace.Trace;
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
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys beside {@code trace}. */
final class TraceKeys {
  private static final Keys COLUMN_KEYS = new Keys();
  private static final Key<String> COLUMN_NAME =
      COLUMN_KEYS.addMain("name", Scalars.TEXT, "The column's name, or its position from 1.");
  private static final Key<Double> UNIT =
      COLUMN_KEYS.add(
          "unit",
          Scalars.of(Scalars.TIME.schema(), TraceKeys::unit),
          "What 1 in it stands for: a time such as 1ms, or a factor such as 0.001 for millicores.");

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

  static TimedTrace read(Section entry, ScenarioContext context) {
    return read(entry, context, false);
  }

  /** With {@code onlyCounting}, counts of calls need no duration. */
  static TimedTrace read(Section entry, ScenarioContext context, boolean onlyCounting) {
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
            entry.get(INTERVAL, 0L),
            false);
    // Checked now as calls, whose cores may be fractions, since the file is not opened yet.
    JobTemplate stated =
        JobKeys.template(entry, entry.has(JobKeys.GPUS) ? JobKind.BATCH : JobKind.VOIP);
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
    context.traces.add(trace, timing);
    return new TimedTrace(trace, timing, context.traces);
  }

  private static JobTemplate defaults(
      Section entry, JobTemplate stated, TraceFormat format, boolean onlyCounting) {
    JobTemplate template = JobKeys.template(entry, format.usualKind());
    entry.require(
        format.holdsCounts() || !entry.has(INTERVAL),
        INTERVAL,
        "is for counts of calls, and this file is " + format.name());
    Section columns = entry.section(COLUMNS);
    if (format.holdsCounts()) {
      columns.only(
          "is not read from counts of calls",
          Stream.of(Field.ARRIVAL, Field.TIME_OF_DAY, Field.COUNT, Field.ORIGIN)
              .map(FIELDS::get)
              .toArray(Key<?>[]::new));
    } else {
      columns.require(
          !columns.has(requireNonNull(FIELDS.get(Field.COUNT))),
          requireNonNull(FIELDS.get(Field.COUNT)),
          "is for counts of calls");
    }
    if (format.holdsCounts() && stated.duration() == null) {
      entry.require(
          onlyCounting,
          JobKeys.DURATION,
          "is required, since counts of calls do not say how long they last");
      return template.withDuration(new Distribution.Constant(0));
    }
    return template;
  }

  private static double unit(String field, String text) {
    return Character.isLetter(text.charAt(text.length() - 1))
        ? Time.toSeconds(TimeText.parse(field, text))
        : Scalars.number(field, text);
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
            column.require(
                field.numeric() || !column.has(UNIT), UNIT, "is only for numbers and times");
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
        entry.has(LOAD) ? new TraceSource.TargetLoad(sites, load) : null,
        entry.has(JobKeys.GPUS) || sites.stream().anyMatch(site -> site.gpus() > 0));
  }
}
