package dev.isobar.scenario.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.yaml.Place;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Walks over the rows of a plain or gzipped file that hold anything. */
public final class Cursor implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_ROW_LENGTH = 1 << 20;
  private static final char NO_QUOTE = '\u0002';

  /** The text cannot be split into cells with this separator. */
  static final class Garbled extends BadInput {
    private static final long serialVersionUID = 1;

    Garbled(Path file, long line, String problem) {
      super(new Place(file.toString(), line) + ": " + problem);
    }
  }

  private final Table table;
  private final InputStream stored;
  private final long storedBytes;
  private final Row row;
  private final CsvReader<Row> reader;
  private final Iterator<Row> rows;

  Cursor(Table table) {
    this.table = table;
    Path file = table.file();
    row = new Row(table.separator());
    try {
      if (Files.exists(file) && !Files.isDirectory(file) && !Files.isRegularFile(file)) {
        throw new BadInput(file + " must be an ordinary file, since it is read more than once");
      }
      storedBytes = Files.size(file);
      stored = InputFiles.open(file);
      reader =
          CsvReader.builder()
              .fieldSeparator(table.separator().mark)
              .quoteCharacter(NO_QUOTE)
              .detectBomHeader(true)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .maxBufferSize(MAX_ROW_LENGTH)
              .build(row, unpacked(file, stored));
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    }
    rows = reader.iterator();
  }

  static InputStream unpacked(Path file, InputStream stored) throws IOException {
    try {
      boolean packed = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
      return new BufferedInputStream(
          packed ? new GZIPInputStream(stored, BUFFER_BYTES) : stored, BUFFER_BYTES);
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  /** The next row, which is valid until the next call, or null after the last. */
  public @Nullable Row next() {
    while (readLine()) {
      boolean more = true;
      while (row.isOpen() && more) {
        more = readLine();
      }
      if (row.isGarbled()) {
        throw garbled();
      }
      if (row.line() >= table.firstLine()) {
        return row;
      }
    }
    return null;
  }

  /** Adds the next line to the row, as more of its last cell. False if there is none. */
  public boolean extendRow() {
    row.reopen();
    return readLine();
  }

  private boolean readLine() {
    try {
      if (row.isOpen() && row.length() > MAX_ROW_LENGTH) {
        throw garbled();
      }
      if (!rows.hasNext()) {
        return false;
      }
      rows.next();
      return true;
    } catch (UncheckedIOException e) {
      throw InputFiles.unreadable(table.file(), requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw new Garbled(table.file(), row.line(), "a cell is over 1 MiB");
    }
  }

  private Garbled garbled() {
    return new Garbled(table.file(), row.line(), "a quote is never closed");
  }

  /** The share of the file that has been read. */
  public double progress() {
    try {
      return 1 - (double) stored.available() / Math.max(1, storedBytes);
    } catch (IOException closed) {
      return 1;
    }
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
