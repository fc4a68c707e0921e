package dev.isobar.study.compare;

import dev.isobar.core.model.BadInput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A scenario value, and what it is to be in turn. */
record Sweep(String path, List<String> values) {
  private static final Set<String> NOT_SWEPT =
      Set.of("seed", "policy", "policy.name", "powerPolicy", "powerPolicy.name");

  static Sweep parse(String text) {
    String[] halves = text.split("=", 2);
    List<String> values = halves.length == 2 ? values(halves[1]) : List.of("");
    if (halves[0].isBlank() || values.contains("")) {
      throw new BadInput(
          "--sweep takes PATH=VALUE,VALUE, such as sites.eu.servers=10,20, not '" + text + "'");
    }
    String path = halves[0].strip();
    if (NOT_SWEPT.contains(path)) {
      throw new BadInput("vary " + path + " with --policies, --power-policies or --seeds");
    }
    if (new HashSet<>(values).size() < values.size()) {
      throw new BadInput("--sweep " + text + " repeats a value");
    }
    return new Sweep(path, values);
  }

  /** Every combination of values, by path. The last sweep varies fastest. */
  static List<Map<String, String>> combinations(List<Sweep> sweeps) {
    List<Map<String, String>> combinations = List.of(Map.of());
    for (Sweep sweep : sweeps) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> start : combinations) {
        for (String value : sweep.values) {
          Map<String, String> combination = new LinkedHashMap<>(start);
          if (combination.put(sweep.path, value) != null) {
            throw new BadInput(sweep.path + " is swept twice");
          }
          longer.add(combination);
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  /** A comma within brackets belongs to a YAML list or map. */
  private static List<String> values(String text) {
    List<String> values = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      depth += "[{".indexOf(letter) >= 0 ? 1 : "]}".indexOf(letter) >= 0 ? -1 : 0;
      if (letter == ',' && depth == 0) {
        values.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    values.add(text.substring(start).strip());
    return values;
  }
}
