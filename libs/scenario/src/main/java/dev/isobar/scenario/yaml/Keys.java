package dev.isobar.scenario.yaml;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys that one part of a scenario may have. The reader, {@code --set} and the JSON Schema all
 * work from this one description. It is filled while its owner's class loads, and only read after.
 */
public final class Keys implements Form<Section> {
  private final Map<String, Key<?>> keys = new LinkedHashMap<>();
  private final List<String> required = new ArrayList<>();
  private @Nullable Key<?> main;
  private @Nullable Form<?> others;

  /** Keys that include all of these. */
  public static Keys including(Keys... shared) {
    Keys all = new Keys();
    for (Keys some : shared) {
      all.keys.putAll(some.keys);
    }
    return all;
  }

  /** Keys besides which any other is allowed, with a value of this form. */
  public static Keys open(Form<?> others) {
    Keys keys = new Keys();
    keys.others = others;
    return keys;
  }

  public <T> Key<T> add(String name, Form<T> form, String meaning) {
    Key<T> key = new Key<>(name, form, meaning);
    keys.put(name, key);
    return key;
  }

  public <T> Key<T> addRequired(String name, Form<T> form, String meaning) {
    required.add(name);
    return add(name, form, meaning);
  }

  /** Adds the key that a bare value stands for, as {@code policy: local} does for a name. */
  public <T> Key<T> addMain(String name, Form<T> form, String meaning) {
    Key<T> key = add(name, form, meaning);
    main = key;
    return key;
  }

  @Override
  public Section read(Node node, String path) {
    if (!(expand(node) instanceof Node.Mapping mapping)) {
      String subject = path.isEmpty() ? "a scenario" : path;
      String hint =
          path.isEmpty()
              ? " If this file is a log, name it in a scenario: workload: [{trace: FILE}]"
              : "";
      throw node.place()
          .error(
              subject
                  + " must be keys and values, such as "
                  + keys.keySet().iterator().next()
                  + ": ..."
                  + hint);
    }
    if (node.isNull() && main != null) {
      throw node.place().error(path + " has no value");
    }
    Section section = new Section(mapping, path, !(node instanceof Node.Mapping));
    for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
      if (part(entry.getKey()) == null) {
        throw entry.getValue().place().error(unknown(path, entry.getKey()));
      }
    }
    for (String name : required) {
      section.get(requireNonNull(keys.get(name)));
    }
    return section;
  }

  String unknown(String path, String name) {
    String hint =
        name.matches("\\d.*")
            ? "write decimals with a point, since a comma starts a new key"
            : name.contains(":")
                ? "put a space after the colon"
                : Spelling.hint(name, keys.keySet());
    return "unknown key '" + name + "'" + (path.isEmpty() ? "" : " in " + path) + "; " + hint;
  }

  @Override
  public Node expand(Node node) {
    if (node.isNull()) {
      return new Node.Mapping(Map.of(), node.place());
    }
    return main == null || node instanceof Node.Mapping
        ? node
        : new Node.Mapping(Map.of(main.name(), node), node.place());
  }

  @Override
  public @Nullable Form<?> part(String step) {
    Key<?> key = keys.get(step);
    return key == null ? others : key.form();
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (Key<?> key : keys.values()) {
      Map<String, Object> described = new LinkedHashMap<>(key.form().schema());
      described.put("description", key.meaning());
      properties.put(key.name(), described);
    }
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    schema.put("additionalProperties", others == null ? false : others.schema());
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return main == null ? schema : Map.of("anyOf", List.of(schema, main.form().schema()));
  }
}
