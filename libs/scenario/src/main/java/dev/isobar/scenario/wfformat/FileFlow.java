package dev.isobar.scenario.wfformat;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each input of a task comes from: the nearest earlier task that writes it, or home.
 */
final class FileFlow {
  private final Map<String, WfTask> tasks;

  /** By file, the ids of the tasks that write it, in the order of the tasks. */
  private final Map<String, Set<String>> writers = new HashMap<>();

  FileFlow(Map<String, WfTask> tasks) {
    this.tasks = tasks;
  }

  void writes(WfTask task, String file) {
    writers.computeIfAbsent(file, name -> new LinkedHashSet<>(2)).add(task.id);
  }

  /**
   * Puts each task that has no parents after the first writer of each of its inputs, as WfCommons
   * does when it migrates a file to version 1.5. Returns whether that added any.
   */
  boolean inferParents() {
    boolean added = false;
    for (WfTask task : tasks.values()) {
      if (task.after.isEmpty()) {
        for (String input : task.inputs.keySet()) {
          writers.getOrDefault(input, Set.of()).stream()
              .limit(1)
              .filter(writer -> !writer.equals(task.id))
              .forEach(writer -> task.after.put(writer, 0.0));
        }
        added |= !task.after.isEmpty();
      }
    }
    return added;
  }

  /** Returns false if some task reads a file whose writers are all not among its ancestors. */
  boolean assignInputs() {
    boolean consistent = true;
    for (WfTask task : tasks.values()) {
      for (Map.Entry<String, Double> input : task.inputs.entrySet()) {
        Set<String> candidates = writers.getOrDefault(input.getKey(), Set.of());
        boolean written = candidates.size() > (candidates.contains(task.id) ? 1 : 0);
        String writer = written ? nearestAncestor(task, candidates) : null;
        if (writer == null) {
          task.data += input.getValue();
          consistent &= !written;
        } else {
          task.after.merge(writer, input.getValue(), Double::sum);
        }
      }
    }
    return consistent;
  }

  private @Nullable String nearestAncestor(WfTask task, Set<String> candidates) {
    Set<String> seen = new HashSet<>(Set.of(task.id));
    Deque<WfTask> next = new ArrayDeque<>();
    for (WfTask current = task; current != null; current = next.poll()) {
      Set<String> parents = current.after.keySet();
      // Through the smaller set, since a task may have thousands of parents and as many inputs.
      boolean fewer = candidates.size() < parents.size();
      for (String id : fewer ? candidates : parents) {
        if ((fewer ? parents : candidates).contains(id) && !id.equals(task.id)) {
          return id;
        }
      }
      parents.stream().filter(seen::add).forEach(id -> next.add(requireNonNull(tasks.get(id))));
    }
    return null;
  }
}
