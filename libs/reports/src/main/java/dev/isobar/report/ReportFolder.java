package dev.isobar.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.core.model.BadInput;
import dev.isobar.study.OutputFolders;
import dev.isobar.study.findings.Findings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a report goes. It replaces an earlier report, and nothing else of the same name. */
public record ReportFolder(Path folder) {
  /** Enough for the headings of any sweep. */
  private static final int OPENING_BYTES = 4096;

  private Path page() {
    return folder.resolve("report.html");
  }

  /**
   * Makes the folder, and refuses one in which the report would replace other files. Calling it
   * before a long study finds that mistake early.
   */
  public void prepare() throws IOException {
    OutputFolders.create(folder);
    requireOwn(page(), HtmlReport.TITLE_END + "</title>");
    for (CsvTable table : CsvTable.values()) {
      requireOwn(folder.resolve(table.file()), table.heading());
    }
  }

  /** Writes the page and the CSV files, and returns the path of the page. */
  public Path write(Findings findings) throws IOException {
    prepare();
    Files.writeString(page(), HtmlReport.page(findings));
    CsvReport.write(findings, folder);
    return page();
  }

  private static void requireOwn(Path file, String mark) throws IOException {
    if (Files.exists(file) && !(Files.isRegularFile(file) && isEmptyOrMarked(file, mark))) {
      throw new BadInput(
          "the report would replace %s, which is not part of an earlier report; choose another --out"
              .formatted(file));
    }
  }

  private static boolean isEmptyOrMarked(Path file, String mark) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      String opening = new String(bytes.readNBytes(OPENING_BYTES), UTF_8);
      return opening.isEmpty() || opening.contains(mark);
    }
  }
}
