package dev.isobar.scenario.yaml;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A mapping whose keys have been checked. Its errors name the file, the line and the field.
 *
 * @param bare whether the user wrote only the value of its one key, and so never saw that name
 */
public record Section(Node.Mapping node, String path, boolean bare) {
  public Section(Node.Mapping node, String path) {
    this(node, path, false);
  }

  public boolean has(Key<?> key) {
    return node.entries().containsKey(key.name());
  }

  /** The value of a key that must be there. */
  public <T> T get(Key<T> key) {
    Node value = node.entries().get(key.name());
    if (value == null) {
      throw error(key, "is required");
    }
    return key.form().read(value, pathOf(key.name()));
  }

  public <T> T get(Key<T> key, T otherwise) {
    return has(key) ? get(key) : otherwise;
  }

  public <T> @Nullable T find(Key<T> key) {
    return has(key) ? get(key) : null;
  }

  /** The section under a key, which is empty if the key is not there. */
  public Section section(Key<Section> key) {
    return get(key, new Section(new Node.Mapping(Map.of(), node.place()), pathOf(key.name())));
  }

  /** Makes something of this section, and gives an {@link InvalidField} the line of its key. */
  public <T> T build(Supplier<T> maker) {
    try {
      return maker.get();
    } catch (InvalidField e) {
      throw error(e.field(), e.problem());
    }
  }

  /** The same, for a step that makes nothing. */
  public void check(Runnable step) {
    try {
      step.run();
    } catch (InvalidField e) {
      throw error(e.field(), e.problem());
    }
  }

  /** Refuses two of these keys together. */
  public void atMostOne(Key<?>... keys) {
    Key<?> found = null;
    for (Key<?> key : keys) {
      if (has(key)) {
        if (found != null) {
          throw error(key, "cannot be given together with " + found.name());
        }
        found = key;
      }
    }
  }

  /** Refuses every key but these, which would otherwise be ignored in silence. */
  public void only(String reason, Key<?>... keys) {
    List<String> allowed = Arrays.stream(keys).map(Key::name).toList();
    for (String name : node.entries().keySet()) {
      if (!allowed.contains(name)) {
        throw error(name, reason);
      }
    }
  }

  public void require(boolean valid, Key<?> key, String problem) {
    if (!valid) {
      throw error(key, problem);
    }
  }

  public BadInput error(Key<?> key, String problem) {
    return error(key.name(), problem);
  }

  public BadInput error(String field, String problem) {
    return node.entries().getOrDefault(field, node).place().error(pathOf(field) + " " + problem);
  }

  public BadInput error(String problem) {
    return node.place().error(path + " " + problem);
  }

  public String pathOf(String field) {
    if (bare && node.entries().containsKey(field)) {
      return path;
    }
    return path.isEmpty() ? field : path + "." + field;
  }
}
