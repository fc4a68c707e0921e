package dev.isobar.scenario.wfformat;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import dev.isobar.scenario.table.InputFiles;
import dev.isobar.scenario.wfformat.WfDocument.Body;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one workflow of a WfFormat file: its tasks, their dependencies and what they hand over. */
public final class WfInstance {
  private static final int SAMPLE_BYTES = 256;

  private final Path file;
  private final WfDocument document;
  private final Map<String, WfTask> tasks = new LinkedHashMap<>();

  /** Older files also name a task in other ways than by its id. Null if several share the name. */
  private final Map<String, @Nullable WfTask> byOtherName = new HashMap<>();

  private final Set<String> notes = new LinkedHashSet<>();

  /** Reads the file, or throws {@link BadInput}. */
  public WfInstance(Path file) {
    this.file = file;
    document = WfDocument.read(file);
    Body workflow = requireNonNullElse(document.workflow(), new Body(null, null, null, null));
    Body specification = requireNonNullElse(workflow.specification(), workflow);
    addTasks(listed(specification.tasks()), workflow.specification() == null);
    addRuns(workflow.execution());
    addDependencies();
    addFiles(specification, workflow.specification() == null);
  }

  /** Other files cost only a look at their first bytes. */
  public static boolean isIn(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream bytes = InputFiles.openUnpacked(file)) {
      bytes.mark(SAMPLE_BYTES);
      String start = new String(bytes.readNBytes(SAMPLE_BYTES), StandardCharsets.ISO_8859_1);
      bytes.reset();
      return start.matches("(?s)[^!-~]*\\{.*") && WfDocument.hasWorkflow(bytes);
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    }
  }

  public String name() {
    String name = requireNonNullElse(document.name(), "");
    return name.isBlank()
        ? "workflow"
        : name.substring(0, Math.min(name.length(), Job.MAX_TEXT_LENGTH / 2));
  }

  /** In the file's order. */
  public List<WfTask> tasks() {
    return List.copyOf(tasks.values());
  }

  /** What was assumed of it, in sentences without their full stops. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  private void addTasks(List<WfDocument.Task> written, boolean byName) {
    if (written.isEmpty()) {
      throw error(
          "found no tasks under workflow.specification.tasks, workflow.tasks or workflow.jobs");
    }
    boolean namesAreIds =
        byName
            && written.stream()
                    .map(WfDocument.Task::name)
                    .filter(Objects::nonNull)
                    .distinct()
                    .count()
                == written.size();
    for (WfDocument.Task each : written) {
      String id = namesAreIds || each.id() == null ? each.name() : each.id();
      if (id == null) {
        throw error("task " + (tasks.size() + 1) + " has no id and no name");
      }
      WfTask task = new WfTask(id, each);
      if (tasks.put(id, task) != null) {
        throw error("two tasks have the id '" + id + "'");
      }
      for (String other :
          new HashSet<>(
              List.of(
                  requireNonNullElse(each.id(), id),
                  requireNonNullElse(each.name(), id),
                  each.name() + "_" + each.id()))) {
        byOtherName.put(other, byOtherName.containsKey(other) ? null : task);
      }
    }
  }

  private void addRuns(@Nullable Body execution) {
    for (WfDocument.Task run : listed(execution == null ? null : execution.tasks())) {
      find(requireNonNullElse(run.id(), String.valueOf(run.name())), "workflow.execution").run =
          run;
    }
  }

  /** A dependency may be stated at either end. */
  private void addDependencies() {
    for (WfTask task : tasks.values()) {
      String by = "task '" + task.id + "'";
      listed(task.written.parents()).forEach(parent -> task.after.put(find(parent, by).id, 0.0));
      listed(task.written.children()).forEach(child -> find(child, by).after.put(task.id, 0.0));
    }
  }

  private void addFiles(Body specification, boolean filesGiveParents) {
    Map<String, Double> sizes = new HashMap<>();
    listed(specification.files()).forEach(each -> sizes.put(nameOf(each), megabytes(each)));
    FileFlow flow = new FileFlow(tasks);
    for (WfTask task : tasks.values()) {
      for (String input : listed(task.written.inputFiles())) {
        Double size = sizes.get(input);
        task.inputs.put(input, size != null ? size : unsized());
      }
      listed(task.written.outputFiles()).forEach(output -> flow.writes(task, output));
      for (WfDocument.File own : listed(task.written.files())) {
        if ("output".equalsIgnoreCase(own.link())) {
          flow.writes(task, nameOf(own));
        } else {
          task.inputs.put(nameOf(own), megabytes(own));
        }
      }
    }
    if (filesGiveParents && flow.inferParents()) {
      notes.add("a task that states no parents is after the tasks that write its inputs");
    }
    if (!flow.assignInputs()) {
      notes.add(
          "a task reads a file that is written only by a task which it does not follow, so it reads that file from its home");
    }
  }

  private double megabytes(WfDocument.File each) {
    Double bytes = each.sizeInBytes();
    Double size = each.size();
    if (bytes == null && size != null) {
      // The schema says kilobytes, but Pegasus's instances hold bytes, and so do those that
      // WfCommons generates from them.
      WfDocument.Program program = document.runtimeSystem();
      boolean kilobytes =
          program != null
              && String.valueOf(program.name()).toLowerCase(Locale.ROOT).contains("makeflow");
      notes.add(
          "its files' size states no unit, and is read as "
              + (kilobytes
                  ? "kilobytes, as Makeflow's instances have it"
                  : "bytes; to state the unit, rename size to sizeInBytes"));
      bytes = kilobytes ? size * 1000 : size;
    }
    if (bytes != null && bytes < 0) {
      throw error("the file '" + nameOf(each) + "' has a negative size");
    }
    return bytes == null || bytes.isNaN() ? unsized() : bytes / 1e6;
  }

  private double unsized() {
    notes.add("some of its files have no size, and count as empty");
    return 0;
  }

  private static String nameOf(WfDocument.File each) {
    return each.name() == null
        ? String.valueOf(each.id())
        : each.id() != null && each.link() == null
            ? each.id()
            : requireNonNullElse(each.path(), "") + each.name();
  }

  private WfTask find(String name, String by) {
    WfTask task = tasks.containsKey(name) ? tasks.get(name) : byOtherName.get(name);
    if (task == null) {
      throw error(
          by
              + " names '"
              + name
              + "', and "
              + (byOtherName.containsKey(name)
                  ? "several tasks have that name"
                  : "no task has that id"));
    }
    return task;
  }

  private static <T> List<T> listed(@Nullable List<@Nullable T> written) {
    List<T> items = new ArrayList<>();
    for (T item : written == null ? List.<T>of() : written) {
      if (item != null) {
        items.add(item);
      }
    }
    return items;
  }

  private BadInput error(String problem) {
    return new BadInput(file + ": " + problem);
  }
}
