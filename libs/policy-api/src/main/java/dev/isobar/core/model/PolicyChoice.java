package dev.isobar.core.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A policy by name, with the parameters that differ from its defaults. Values are text, as in a
 * scenario: {@code 0.7}, {@code 120s}.
 */
public record PolicyChoice(String name, Map<String, String> parameters) {
  public PolicyChoice {
    parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
  }

  public static PolicyChoice of(String name) {
    return new PolicyChoice(name, Map.of());
  }
}
