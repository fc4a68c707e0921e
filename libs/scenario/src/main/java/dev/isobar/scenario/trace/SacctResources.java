package dev.isobar.scenario.trace;

import dev.isobar.core.model.JobOptions;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The CPUs, memory and GPUs that a row of sacct's output held: what it was allocated, or else what
 * it requested.
 */
final class SacctResources {
  private static final List<String> CPUS =
      List.of("AllocCPUS", "NCPUS", "AllocTRES", "ReqCPUS", "ReqTRES");
  private static final List<String> MEMORY = List.of("AllocTRES", "ReqTRES", "ReqMem");
  private static final List<String> GPUS = List.of("AllocTRES", "AllocGRES", "ReqTRES");
  private static final int MAX_REMEMBERED = 10_000;

  /** As in 48, 1.5K, 4000Mc or 200Gn. A c is for each CPU, and an n for each node. */
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)([KMGTP]?)([cn]?)\\??");

  /** As in gres/gpu=4 and gres/gpu:a100=4, or AllocGRES's gpu:4 and gpu:a100:4. */
  private static final Pattern GPU =
      Pattern.compile("(?:gres/)?gpu(:[^=]+)?[=:](" + AMOUNT.pattern() + ")");

  /** What a list of trackable resources, or a cell of ReqMem, holds. What is not known is 0. */
  private record Held(double cpus, double megabytes, String per, int gpus) {}

  private final TraceRows rows;
  private final NumberParser numbers;
  private final int[] cpuColumns;
  private final int[] memoryColumns;
  private final int[] gpuColumns;
  private final int nodes;

  /** A log has few different requests, so each is parsed once. */
  private final Map<String, Held> parsed = new HashMap<>();

  private JobOptions lastOptions;

  SacctResources(TraceRows rows, NumberParser numbers) {
    this.rows = rows;
    this.numbers = numbers;
    cpuColumns = find(CPUS);
    memoryColumns = find(MEMORY);
    gpuColumns = find(GPUS);
    nodes = rows.table.header().find("AllocNodes", "NNodes", "ReqNodes");
    lastOptions = rows.template().options();
    if (cpuColumns.length == 0 && rows.template().cores() == null) {
      throw rows.table
          .headerPlace()
          .error("found no AllocCPUS, NCPUS or ReqCPUS; add one, or set cores for the trace");
    }
  }

  private int[] find(List<String> names) {
    return names.stream()
        .mapToInt(rows.table.header()::find)
        .filter(column -> column >= 0)
        .toArray();
  }

  List<String> columns() {
    return Stream.concat(
            IntStream.of(cpuColumns).limit(1).mapToObj(column -> rows.source("cores", column)),
            IntStream.of(memoryColumns).limit(1).mapToObj(column -> rows.source("memory", column)))
        .toList();
  }

  /** What a cell of each of its columns may look like. */
  static NavigableMap<Integer, Predicate<String>> shapes(Header header) {
    NavigableMap<Integer, Predicate<String>> shapes = new TreeMap<>();
    Stream.concat(CPUS.stream(), MEMORY.stream())
        .map(header::find)
        .forEach(column -> shapes.put(column, SacctResources::isAmount));
    return shapes;
  }

  private static boolean isAmount(String cell) {
    return cell.isEmpty() || cell.contains("=") || AMOUNT.matcher(cell).matches();
  }

  double cpus(Row row) {
    for (int column : cpuColumns) {
      double cpus = row.isEmpty(column) ? 0 : numbers.orNaN(row, column);
      if (Double.isNaN(cpus)) {
        cpus = held(row, column).cpus();
        if (cpus == 0 && !isAmount(row.text(column))) {
          throw NumberParser.bad(row, column, rows.table.header().label(column), "a number");
        }
      }
      if (cpus > 0) {
        return cpus;
      }
    }
    return 0;
  }

  JobOptions options(Row row, double cpus) {
    double memory = memory(row, cpus);
    int gpus = gpus(row);
    if (memory != lastOptions.memory() || gpus != lastOptions.gpus()) {
      lastOptions = lastOptions.toBuilder().memory(memory).gpus(gpus).build();
    }
    return lastOptions;
  }

  private int gpus(Row row) {
    for (int column : gpuColumns) {
      int gpus = held(row, column).gpus();
      if (gpus > 0) {
        return gpus;
      }
    }
    return rows.template().options().gpus();
  }

  private double memory(Row row, double cpus) {
    for (int column : memoryColumns) {
      Held held = held(row, column);
      if (held.megabytes() > 0) {
        return held.megabytes()
            * (held.per().equals("c") ? cpus : held.per().equals("n") ? nodes(row) : 1);
      }
    }
    return rows.template().options().memory();
  }

  private double nodes(Row row) {
    if (nodes < 0) {
      rows.assume("ReqMem is for each node, and with no NNodes each job is taken to have one");
    }
    return Math.max(1, held(row, nodes).cpus());
  }

  private Held held(Row row, int column) {
    if (parsed.size() > MAX_REMEMBERED) {
      parsed.clear();
    }
    return parsed.computeIfAbsent(row.text(column), this::parse);
  }

  private Held parse(String cell) {
    boolean list = cell.contains("=");
    Matcher cpus = AMOUNT.matcher(list ? resource(cell, "cpu=") : cell);
    Matcher memory = AMOUNT.matcher(list ? resource(cell, "mem=") : cell);
    return new Held(
        cpus.matches() ? Math.rint(amount(cpus, "")) : 0,
        memory.matches() ? amount(memory, "M") / (1024 * 1024) : 0,
        memory.matches() ? memory.group(3) : "",
        gpusIn(cell));
  }

  /** The count with no type is the total, and includes those of each type. */
  private static int gpusIn(String list) {
    double typed = 0;
    double untyped = 0;
    for (String resource : list.replaceAll("\\(.*?\\)", "").split(",", -1)) {
      Matcher gpu = GPU.matcher(resource);
      if (gpu.matches()) {
        Matcher count = AMOUNT.matcher(gpu.group(2));
        double gpus = count.matches() ? amount(count, "") : 0;
        typed += gpu.group(1) == null ? 0 : gpus;
        untyped += gpu.group(1) == null ? gpus : 0;
      }
    }
    return (int) Math.rint(Math.max(typed, untyped));
  }

  private static String resource(String list, String name) {
    return Stream.of(list.split(",", -1))
        .filter(each -> each.startsWith(name))
        .map(each -> each.substring(name.length()))
        .findFirst()
        .orElse("");
  }

  /** Slurm's prefixes are powers of 1,024. */
  private static double amount(Matcher amount, String usualPrefix) {
    String prefix = amount.group(2).isEmpty() ? usualPrefix : amount.group(2);
    return Double.parseDouble(amount.group(1))
        * Math.pow(1024, prefix.isEmpty() ? 0 : "KMGTP".indexOf(prefix) + 1);
  }
}
