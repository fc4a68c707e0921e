package dev.isobar.scenario.yaml;

import dev.isobar.core.model.BadInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Reads YAML or JSON into a {@link Node}, with anchors and merge keys resolved. It works from the
 * parser's events, since the engine's composer bounds neither depth nor the values that aliases
 * add.
 */
public final class YamlReader {
  private static final int MAX_BYTES = 32 << 20;
  private static final int MAX_DEPTH = 20;
  private static final int MAX_VALUES = 5_000_000;
  static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

  private record Anchored(Node node, long values) {}

  private final ParserImpl parser;
  private final String source;
  private final boolean numbered;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;

  private YamlReader(Reader text, String source, boolean numbered) {
    LoadSettings settings =
        LoadSettings.builder().setCodePointLimit(MAX_BYTES).setBufferSize(1 << 14).build();
    this.parser = new ParserImpl(settings, new StreamReader(settings, text));
    this.source = source;
    this.numbered = numbered;
  }

  /** Reads UTF-8, or what a byte-order mark announces. */
  public static Node read(InputStream input, String source) throws IOException {
    byte[] bytes = input.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new BadInput(source + " is over 32 MiB, which is too large for a scenario");
    }
    StringWriter text = new StringWriter();
    try {
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (CharacterCodingException e) {
      throw new BadInput(source + " is not UTF-8 text; save it as UTF-8", e);
    }
    return read(text.toString(), source);
  }

  public static Node read(String text, String source) {
    // JSON may be indented with tabs, which the YAML parser refuses, and has none in its strings.
    String spaced = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
    return new YamlReader(new StringReader(spaced), source, true).document();
  }

  /** Reads the value of a command-line option, which has no lines worth naming. */
  public static Node readOption(String text, String option) {
    return new YamlReader(new StringReader(text), option, false).document();
  }

  private Node document() {
    try {
      Node root = new Node.Scalar("", new Place(source, 0));
      while (parser.hasNext()) {
        if (parser.next().getEventId() == Event.ID.DocumentStart) {
          Node next = node(null, 0);
          if (!root.isNull() && !next.isNull()) {
            throw next.place().error("a second YAML document starts here, and a file holds one");
          }
          root = next.isNull() ? root : next;
        }
      }
      return root;
    } catch (MarkedYamlEngineException e) {
      String context =
          e.getContextMark().isPresent() && numbered
              ? " (" + e.getContext() + " from line " + place(e.getContextMark()).line() + ")"
              : "";
      throw place(e.getProblemMark()).error("not valid YAML: " + e.getProblem() + context);
    } catch (YamlEngineException e) {
      throw new Place(source, 0).error("not valid YAML: " + e.getMessage());
    }
  }

  /** A value is placed at its key, if it has one, since that is the line to mend. */
  private Node node(@Nullable Place ofKey, int depth) {
    NodeEvent event = (NodeEvent) parser.next();
    Place place = ofKey == null ? place(event.getStartMark()) : ofKey;
    if (depth > MAX_DEPTH) {
      throw place.error("is nested over " + MAX_DEPTH + " levels deep");
    }
    if (event instanceof AliasEvent alias) {
      return resolve(alias.getAlias().getValue(), place);
    }
    long before = values;
    count(1, place);
    Node node;
    if (event instanceof ScalarEvent scalar) {
      boolean isNull = scalar.isPlain() && NULLS.contains(scalar.getValue());
      node = new Node.Scalar(isNull ? "" : scalar.getValue(), place);
    } else {
      boolean list = event.getEventId() == Event.ID.SequenceStart;
      node = list ? sequence(place, depth) : mapping(place, depth);
      parser.next();
    }
    if (event.getAnchor().isPresent()) {
      anchors.put(event.getAnchor().get().getValue(), new Anchored(node, values - before));
    }
    return node;
  }

  private Node resolve(String alias, Place place) {
    Anchored anchored = anchors.get(alias);
    if (anchored == null) {
      throw place.error("*" + alias + " refers to no earlier &" + alias);
    }
    count(anchored.values(), place);
    return anchored.node();
  }

  private Node sequence(Place place, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(null, depth + 1));
    }
    return new Node.Sequence(items, place);
  }

  private Node mapping(Place place, int depth) {
    Map<String, Node> entries = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Node written = node(null, depth + 1);
      if (!(written instanceof Node.Scalar key)) {
        throw written.place().error("a key must be plain text");
      }
      if (entries.put(key.text(), node(key.place(), depth + 1)) != null) {
        throw key.place().error(key.text() + " is given twice");
      }
    }
    Node merged = entries.remove("<<");
    if (merged != null) {
      for (Node base : merged instanceof Node.Sequence all ? all.items() : List.of(merged)) {
        if (!(base instanceof Node.Mapping mapping)) {
          throw merged.place().error("<< must refer to keys and values");
        }
        mapping.entries().forEach(entries::putIfAbsent);
      }
    }
    return new Node.Mapping(entries, place);
  }

  private void count(long more, Place place) {
    values += more;
    if (values > MAX_VALUES) {
      throw place.error("the file holds over 5 million values");
    }
  }

  private Place place(Optional<Mark> mark) {
    return new Place(source, numbered && mark.isPresent() ? mark.get().getLine() + 1 : 0);
  }
}
