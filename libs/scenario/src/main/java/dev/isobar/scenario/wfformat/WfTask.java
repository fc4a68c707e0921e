package dev.isobar.scenario.wfformat;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task of a WfFormat file, whatever the file's version. Sizes are in megabytes. */
public final class WfTask {
  final String id;
  final WfDocument.Task written;

  /** Where its run time, cores and memory are stated. */
  WfDocument.Task run;

  /** By the file's name. */
  final Map<String, Double> inputs = new LinkedHashMap<>();

  final Map<String, Double> after = new HashMap<>();
  double data;

  WfTask(String id, WfDocument.Task written) {
    this.id = id;
    this.written = written;
    this.run = written;
  }

  public String id() {
    return id;
  }

  public @Nullable Double seconds() {
    return run.runtimeInSeconds();
  }

  /** Whole cores, or 0 if it states none. */
  public double cores() {
    Double cores = run.coreCount();
    return cores == null ? 0 : Math.ceil(cores);
  }

  /** 0 if it states none. */
  public double memory() {
    Double bytes = run.memoryInBytes();
    Double kilobytes = run.memory();
    return bytes != null ? bytes / 1e6 : kilobytes != null ? kilobytes / 1e3 : 0;
  }

  /** The tasks that must complete first, with what each hands over. */
  public Map<String, Double> after() {
    return after;
  }

  /** The inputs that no earlier task writes. */
  public double data() {
    return data;
  }
}
