package dev.isobar.scenario.workload;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Spelling;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds sites by name. The name of an entry with a {@code count} stands for all of its sites. */
public final class SiteNames {
  /** Settles on one way of writing each site's name. */
  public static final class Spellings {
    private final Map<String, String> firsts = new HashMap<>();

    /** The first name that it was asked about which means the same site as this one. */
    public String first(String name) {
      return firsts.computeIfAbsent(folded(name), same -> name);
    }
  }

  private final Map<String, List<Integer>> byName = new LinkedHashMap<>();
  private final Map<String, List<Integer>> byLowerCase = new HashMap<>();
  private int size;

  /** Adds the next site. */
  public void addSite(String name) {
    add(name, List.of(size++));
  }

  /** Names the last {@code count} sites together. */
  public void addGroup(String name, int count) {
    add(name, IntStream.range(size - count, size).boxed().toList());
  }

  private void add(String name, List<Integer> sites) {
    if (byLowerCase.put(folded(name), sites) != null) {
      throw new InvalidField("name", "'" + name + "' is taken by another site");
    }
    byName.put(name, sites);
  }

  /** macOS may store an accent as a character of its own. */
  private static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  public int size() {
    return size;
  }

  public List<Integer> all() {
    return IntStream.range(0, size).boxed().toList();
  }

  public boolean contains(String name) {
    return byLowerCase.containsKey(folded(name));
  }

  /** The sites of this name in any letter case, or an {@link InvalidField}. */
  public List<Integer> find(String field, String name) {
    List<Integer> sites = byName.get(name);
    if (sites == null) {
      sites = byLowerCase.get(folded(name));
    }
    if (sites == null) {
      String hint = Spelling.hint(name, byName.keySet());
      throw new InvalidField(field, "'" + name + "' is not a site; " + hint);
    }
    return sites;
  }
}
