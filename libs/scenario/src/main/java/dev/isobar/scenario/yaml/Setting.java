package dev.isobar.scenario.yaml;

import dev.isobar.core.model.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One {@code path=value}, which changes a copy of a tree. A null value removes the key. */
public final class Setting {
  private final List<String> steps;
  private final Node value;
  private final Place place;

  public Setting(String path, String yaml) {
    this.place = new Place(path + "=" + yaml, 0);
    this.steps = List.of(path.strip().split("\\.", -1));
    this.value = YamlReader.readOption(yaml, place.source());
    if (steps.contains("")) {
      throw place.error("a path is written like sites.eu.servers");
    }
  }

  public Node applyTo(Node root, Form<?> form) {
    return apply(root, form, 0);
  }

  private Node apply(Node node, Form<?> form, int at) {
    if (at == steps.size()) {
      return value;
    }
    String step = steps.get(at);
    Form<?> inner = form.part(step);
    if (inner == null) {
      throw place.error(
          form instanceof Keys keys
              ? keys.unknown(pathTo(at), step)
              : pathTo(at) + " is a single value, and has no " + step);
    }
    Node whole = form.expand(node);
    if (whole instanceof Node.Sequence list) {
      return applyToItems(list, inner, at);
    }
    Node.Mapping mapping =
        whole instanceof Node.Mapping written ? written : new Node.Mapping(Map.of(), place);
    Node old = mapping.entries().getOrDefault(step, new Node.Scalar("", place));
    Node changed = apply(old, inner, at + 1);
    return mapping.with(step, changed.isNull() ? null : changed);
  }

  private Node applyToItems(Node.Sequence list, Form<?> form, int at) {
    String step = steps.get(at);
    List<Node> items = new ArrayList<>(list.items());
    List<String> names = new ArrayList<>();
    for (Node item : items) {
      names.add(ListOf.step(item, names.size()));
    }
    if (step.equals("*") && !items.isEmpty()) {
      items.replaceAll(item -> apply(item, form, at + 1));
    } else {
      // A name may hold dots of its own, as a host name does.
      int end = at + 1;
      while (end <= steps.size() && !names.contains(String.join(".", steps.subList(at, end)))) {
        end++;
      }
      boolean named = end <= steps.size();
      int index = named ? names.indexOf(String.join(".", steps.subList(at, end))) : position(step);
      if (index < 0 || index >= items.size()) {
        String hint = names.isEmpty() ? "it is empty" : Spelling.hint(step, names);
        throw place.error(pathTo(at) + " has no entry '" + step + "'; " + hint);
      }
      items.set(index, apply(items.get(index), form, named ? end : at + 1));
    }
    items.removeIf(Node::isNull);
    return new Node.Sequence(items, list.place());
  }

  private static int position(String step) {
    return step.matches("\\d{1,9}") ? Integer.parseInt(step) : -1;
  }

  private String pathTo(int at) {
    return String.join(".", steps.subList(0, at));
  }
}
