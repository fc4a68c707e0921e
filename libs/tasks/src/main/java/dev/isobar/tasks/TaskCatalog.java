package dev.isobar.tasks;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Spelling;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The tasks that the operator installed. A job can run no other code. */
public final class TaskCatalog {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,100}");

  private final Map<String, InstalledTask> tasks = new TreeMap<>();
  private final Map<Set<Path>, Code> codeByPlaces = new HashMap<>();

  private TaskCatalog() {}

  /** Those on Isobar's own class path, and those of these jars, which share a class loader. */
  public static TaskCatalog withJars(List<Path> jars) {
    ClassLoader own = requireNonNull(TaskCatalog.class.getClassLoader());
    // The class loader would ignore a bad path without an error.
    Code.of(jars);
    TaskCatalog catalog = new TaskCatalog();
    try {
      URL[] urls = new URL[jars.size()];
      for (int i = 0; i < urls.length; i++) {
        urls[i] = jars.get(i).toUri().toURL();
      }
      ClassLoader loader = new TaskLoader(urls, own);
      boolean anyFromJars = false;
      for (ServiceLoader.Provider<Task> provider :
          ServiceLoader.load(Task.class, loader).stream().toList()) {
        boolean fromJars = provider.type().getClassLoader() == loader;
        // Any of the jars may hold a library that the task uses, so all count as its code.
        catalog.add(provider, fromJars ? jars : List.of(Code.placeOf(provider.type())));
        anyFromJars |= fromJars;
      }
      if (!jars.isEmpty() && !anyFromJars) {
        throw new BadInput(
            "found no task in "
                + jars
                + ": a jar lists its tasks in META-INF/services/"
                + Task.class.getName());
      }
    } catch (MalformedURLException | ServiceConfigurationError | LinkageError e) {
      throw new BadInput("cannot load the tasks of " + jars + ": " + e.getMessage(), e);
    }
    return catalog;
  }

  /** In alphabetical order. */
  public Set<String> names() {
    return Collections.unmodifiableSet(tasks.keySet());
  }

  InstalledTask find(String name) {
    InstalledTask task = tasks.get(name);
    if (task == null) {
      String hint =
          Spelling.likely(name, names()).map(near -> "; did you mean " + near + "?").orElse(".");
      throw new BadInput(
          "it is not installed on the node"
              + hint
              + " The choices are "
              + String.join(", ", names()));
    }
    return task;
  }

  private void add(ServiceLoader.Provider<Task> provider, List<Path> ownPlaces) {
    Class<?> type = provider.type();
    String name = provider.get().name();
    if (name == null || !NAME.matcher(name).matches()) {
      throw new BadInput(
          type.getName() + " is named '" + name + "', but a name must match " + NAME);
    }
    Set<Path> places = new HashSet<>(ownPlaces);
    places.add(Code.placeOf(Task.class));
    Code code = codeByPlaces.computeIfAbsent(places, Code::of);
    InstalledTask task =
        new InstalledTask(name, provider, requireNonNull(type.getClassLoader()), code);
    if (tasks.putIfAbsent(name, task) != null) {
      throw new BadInput("two tasks are named " + name + "; rename " + type.getName());
    }
  }
}
