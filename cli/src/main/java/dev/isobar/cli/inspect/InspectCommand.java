package dev.isobar.cli.inspect;

import static java.util.Objects.requireNonNull;

import dev.isobar.cli.Subcommand;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.keys.FileInspector;
import dev.isobar.scenario.series.SeriesInspection;
import dev.isobar.scenario.trace.Inspection;
import dev.isobar.text.Json;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads a trace or a series as a run would, and says what became of its rows. */
@Command(
    name = "inspect",
    description = "Show how a trace, or a file of carbon or prices, is read.")
public final class InspectCommand implements Subcommand {
  private static final int ORIGINS_SHOWN = 5;

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "Jobs, workflows, calls, carbon or prices, plain or gzipped.")
  private Path file = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "F",
      description =
          "csv, swf, gwf, wfformat, sacct, asterisk, freeswitch, counts, carbon or price. Default: recognised from the file.")
  private @Nullable String format;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description =
          "A key that could stand beside the file in a scenario, such as columns.arrival=Submitted or dateOrder=day-first.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--json", description = "Print the figures as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    if (format != null) {
      settings.put("format", format);
    }
    FileInspector inspector = new FileInspector(file, settings);
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    SeriesInspection series = inspector.series();
    if (series != null) {
      if (json) {
        Json.print(out, series);
      } else {
        print(series, out);
      }
      return 0;
    }
    Inspection found = inspector.trace();
    if (json) {
      Json.print(out, found);
    } else {
      print(found, out);
    }
    PrintWriter err = spec.commandLine().getErr();
    found.warnings().forEach(warning -> err.println("warning: " + Table.printable(warning)));
    err.flush();
    return 0;
  }

  private static void print(Inspection found, PrintWriter out) {
    Table table =
        new Table().row("Format", found.format()).row("Rows", NumberFormats.count(found.rows()));
    table.row("Jobs", NumberFormats.count(found.jobs()));
    found
        .skipped()
        .forEach((reason, rows) -> table.row("Skipped", NumberFormats.count(rows) + ": " + reason));
    table.row("Core-seconds", NumberFormats.plain(found.coreSeconds()));
    table.row("Most cores", NumberFormats.plain(found.maxCores().doubleValue()));
    table.row("Mean duration", NumberFormats.seconds(found.meanDurationSeconds()));
    if (found.gpuSeconds() > 0) {
      table.row("GPU-seconds", NumberFormats.plain(found.gpuSeconds()));
    }
    if (found.dependencies() > 0) {
      table.row(
          "Dependencies",
          NumberFormats.count(found.dependencies())
              + ", which hand over "
              + NumberFormats.plain(found.handedOverMegabytes())
              + " MB");
    }
    if (found.dataMegabytes() > 0) {
      table.row("Data at home", NumberFormats.plain(found.dataMegabytes()) + " MB");
    }
    if (found.spanSeconds() > 0) {
      table.row(
          "Arrivals span",
          NumberFormats.plain(found.spanSeconds() / Time.toSeconds(Time.HOUR)) + " hours");
      table.row("Mean busy cores", NumberFormats.plain(found.coreSeconds() / found.spanSeconds()));
    }
    List<String> origins = List.copyOf(found.origins().keySet());
    if (!origins.isEmpty()) {
      String first = String.join(", ", origins.subList(0, Math.min(ORIGINS_SHOWN, origins.size())));
      table.row(
          "Origins",
          origins.size() + ": " + first + (origins.size() > ORIGINS_SHOWN ? ", ..." : ""));
    }
    print(table, found.assumptions(), out);
  }

  private static void print(SeriesInspection found, PrintWriter out) {
    String unit = found.format().equals("carbon") ? " g/kWh" : " per kWh";
    Table table =
        new Table()
            .row("Format", found.format())
            .row("Column", Table.printable(found.column()))
            .row("Unit", found.unit())
            .row("Rows", NumberFormats.count(found.rows()))
            .row("Step", TimeText.format(Time.ofSeconds(found.stepSeconds())))
            .row("From", found.from())
            .row("To", found.to())
            .row("Least", NumberFormats.plain(found.min()) + unit)
            .row("Mean", NumberFormats.plain(found.mean()) + unit)
            .row("Most", NumberFormats.plain(found.max()) + unit);
    print(table, found.assumptions(), out);
  }

  private static void print(Table table, List<String> notes, PrintWriter out) {
    table.print(out);
    notes.forEach(note -> out.println("Note: " + Table.printable(note)));
    out.flush();
  }
}
