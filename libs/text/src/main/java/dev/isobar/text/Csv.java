package dev.isobar.text;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a CSV file in which no text can become a spreadsheet formula. */
public final class Csv implements AutoCloseable {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final CsvWriter rows;

  public Csv(Path file, List<String> columns) {
    try {
      rows = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
    } catch (NoSuchFileException e) {
      throw new BadInput("cannot write " + file + ": its folder does not exist", e);
    } catch (IOException e) {
      throw new BadInput("cannot write " + e.getMessage(), e);
    }
    row(columns.toArray());
  }

  /** Numbers are written as they are, null as an empty cell, and anything else as text. */
  public void row(@Nullable Object... cells) {
    String[] texts = new String[cells.length];
    for (int i = 0; i < cells.length; i++) {
      Object cell = cells[i];
      texts[i] =
          cell == null ? "" : cell instanceof Number ? cell.toString() : asText(cell.toString());
    }
    rows.writeRecord(texts);
  }

  /** Model time as seconds, exactly and with no exponent. */
  public static BigDecimal seconds(long micros) {
    return BigDecimal.valueOf(micros, 6);
  }

  private static String asText(String cell) {
    return !cell.isEmpty() && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0 ? "'" + cell : cell;
  }

  @Override
  public void close() {
    try {
      rows.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
