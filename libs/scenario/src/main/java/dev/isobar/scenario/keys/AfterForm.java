package dev.isobar.scenario.keys;

import dev.isobar.scenario.yaml.Form;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.MapOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Scalars;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A list of job ids, or a map from id to megabytes. */
final class AfterForm implements Form<Map<String, Double>> {
  private static final ListOf<String> IDS = new ListOf<>(Scalars.TEXT);
  private static final MapOf<Double> SIZES = new MapOf<>(Scalars.NUMBER);

  @Override
  public Map<String, Double> read(Node node, String path) {
    if (node instanceof Node.Mapping) {
      return SIZES.read(node, path);
    }
    Map<String, Double> nothing = new LinkedHashMap<>();
    IDS.read(node, path).forEach(id -> nothing.put(id, 0.0));
    return nothing;
  }

  @Override
  public Form<?> part(String step) {
    return SIZES.part(step);
  }

  @Override
  public Map<String, Object> schema() {
    return Map.of("anyOf", List.of(IDS.schema(), SIZES.schema()));
  }
}
