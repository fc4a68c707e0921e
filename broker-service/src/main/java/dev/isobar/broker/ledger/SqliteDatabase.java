package dev.isobar.broker.ledger;

import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** A file in the data folder. The process that locks the folder is the only writer. */
final class SqliteDatabase extends Database {
  private static final int CACHE_KIB = 16_000;

  private final Path folder;
  private final FileChannel folderLock;

  private SqliteDatabase(Path folder, FileChannel folderLock) {
    super(source(folder.resolve("ledger.db")), new Dialect("INTEGER", "BINARY", ""));
    this.folder = folder;
    this.folderLock = folderLock;
  }

  static SqliteDatabase in(Path folder) {
    try {
      Files.createDirectories(folder);
      FileChannel channel =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (!tryLock(channel)) {
        channel.close();
        throw new BadInput(
            "the data folder "
                + folder
                + " is in use by another Isobar; stop that one, or choose another folder");
      }
      return new SqliteDatabase(folder, channel);
    } catch (IOException e) {
      throw new BadInput(
          "cannot keep data in " + folder + ": it must be a folder that this user can write to", e);
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private static DataSource source(Path file) {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setGetGeneratedKeys(false);
    SQLiteDataSource source = new SQLiteDataSource(config);
    // As a URI, so that a question mark in a folder's name is not read as the start of options.
    source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    return source;
  }

  @Override
  public String place() {
    return folder.toString();
  }

  @Override
  void lock(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA cache_size = -" + CACHE_KIB);
    }
  }

  @Override
  boolean isPermanent(SQLException failure) {
    return Stream.of(
            SQLiteErrorCode.SQLITE_NOTADB,
            SQLiteErrorCode.SQLITE_CORRUPT,
            SQLiteErrorCode.SQLITE_READONLY)
        .anyMatch(code -> code.code == failure.getErrorCode());
  }

  @Override
  public void close() {
    super.close();
    try {
      folderLock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
