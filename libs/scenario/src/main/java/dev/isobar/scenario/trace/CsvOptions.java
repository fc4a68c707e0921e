package dev.isobar.scenario.trace;

import dev.isobar.core.model.Codec;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.yaml.Scalars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a CSV trace that hold a job's options. An empty cell keeps the usual value. */
record CsvOptions(
    JobOptions usual,
    CsvColumn deadline,
    CsvColumn requires,
    CsvColumn pinned,
    CsvColumn talksTo,
    CsvColumn memory,
    CsvColumn bandwidth,
    CsvColumn codec) {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s,;|]+");

  /** Null if the trace has none of these columns. */
  static @Nullable CsvOptions of(TraceRows rows) {
    CsvOptions found =
        new CsvOptions(
            rows.template().options(),
            CsvColumn.of(rows, Field.DEADLINE),
            CsvColumn.of(rows, Field.REQUIRES),
            CsvColumn.of(rows, Field.PINNED),
            CsvColumn.of(rows, Field.TALKS_TO),
            CsvColumn.of(rows, Field.MEMORY),
            CsvColumn.of(rows, Field.BANDWIDTH),
            CsvColumn.of(rows, Field.CODEC));
    return found.anyExists() ? found : null;
  }

  private boolean anyExists() {
    return Stream.of(deadline, requires, pinned, talksTo, memory, bandwidth, codec)
        .anyMatch(CsvColumn::exists);
  }

  JobOptions read(Row row) {
    return new JobOptions(
        deadline.isFilled(row) ? span(deadline.seconds(row)) : usual.deadline(),
        requires.isFilled(row) ? words(requires.text(row)) : usual.requires(),
        pinned.isFilled(row) ? Scalars.flag(Field.PINNED.label, pinned.text(row)) : usual.pinned(),
        talksTo.isFilled(row) ? peers(talksTo.text(row)) : usual.talksTo(),
        usual.task(),
        memory.isFilled(row) ? memory.number(row) : usual.memory(),
        bandwidth.isFilled(row) ? bandwidth.number(row) : usual.bandwidth(),
        codec.isFilled(row)
            ? Labels.parse(Codec.class, Field.CODEC.label, codec.text(row))
            : usual.codec());
  }

  private static long span(double seconds) {
    InvalidField.require(seconds >= 0, Field.DEADLINE.label, "must not be negative");
    return Time.ofSeconds(seconds);
  }

  private static List<String> words(String text) {
    return List.of(BETWEEN_WORDS.split(text));
  }

  private static Map<String, Double> peers(String text) {
    Map<String, Double> peers = new HashMap<>();
    for (String word : words(text)) {
      int colon = word.lastIndexOf(':');
      InvalidField.require(
          colon > 0, Field.TALKS_TO.label, "must be written as id:rate, with a decimal point");
      peers.put(
          word.substring(0, colon),
          Scalars.number(Field.TALKS_TO.label, word.substring(colon + 1)));
    }
    return peers;
  }
}
