package dev.isobar.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cli.compare.findings.Findings;
import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a report goes. It replaces an earlier report, and nothing else of the same name. */
public record ReportFolder(Path folder) {
  /** Enough for the headings of any sweep. */
  private static final int OPENING_BYTES = 4096;

  public Path page() {
    return folder.resolve("report.html");
  }

  public void requireRoom() throws IOException {
    requireOwn(page(), HtmlReport.TITLE_END + "</title>");
    for (Sheet sheet : Sheet.values()) {
      requireOwn(folder.resolve(sheet.file()), sheet.heading());
    }
  }

  public void write(Findings findings) throws IOException {
    HtmlReport.write(findings, page());
    CsvReport.write(findings, folder);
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
