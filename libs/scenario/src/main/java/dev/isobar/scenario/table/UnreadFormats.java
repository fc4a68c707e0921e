package dev.isobar.scenario.table;

import dev.isobar.core.model.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Names the formats that users bring and Isobar does not read, with the way to export one that it
 * does.
 */
public final class UnreadFormats {
  private static final int SAMPLE_BYTES = 8192;

  private record Format(String pattern, String advice) {}

  private static final List<Format> FORMATS =
      List.of(
          new Format(
              "\\APK\\x03|\\APAR1|\\A\\x1f\\x8b|\\A\\xd0\\xcf|\\A(?!\\xff\\xfe|\\xfe\\xff)[^\\n]*\\x00",
              "this is not text; save a workbook or Parquet file as CSV, and unpack an archive or name it .gz"),
          new Format(
              "\\A(\\xef\\xbb\\xbf)?\\s*(\\{|\\[\\s*[\\[{\"])",
              "this is JSON, which is not read unless it is a workflow in WfFormat; download it as CSV, or convert it, as jq -r '.jobs[] | [.submit, .runtime] | @csv' does, and name the columns"),
          new Format(
              "\\A(\\xef\\xbb\\xbf)?\\s*<",
              "this is XML or HTML, which is not read; download it as CSV"),
          new Format(
              "(?m)^([^:,;|\\t\\n]*:){7}\\d+:\\d{9,13}:|^qname\\s",
              "this is Grid Engine's accounting, with colons between its cells or one field a line, which is not read; convert the accounting file with awk -F: -v OFS=, '$10 > 0 {print $9, $14, $35}', and set header: [arrival, duration, cores]"),
          new Format(
              "(?m)^\"JOB_[A-Z]+\" |^Accounting information about jobs|^JOBID +USER +STAT",
              "this is LSF's accounting, which is not read; export it with bjobs -a -u all -o \"jobid submit_time start_time finish_time slots delimiter=','\", with LSB_DISPLAY_YEAR=Y in lsf.conf, and name the columns"),
          new Format(
              "(?m)^[\\d/]{10} [\\d:]{8};[A-Z];",
              "this is a PBS or Torque log, which is not read; write the qtime, start, end and ncpus of its E records as CSV, and name the columns"),
          new Format(
              "(?m)^[ |+]*-{3,}[ |+]+-{3,}",
              "this is a table of fixed width, which is not read; export it as CSV, or from sacct with --parsable2"));

  private UnreadFormats() {}

  /** Throws {@code BadInput} if the file starts as one of them does. */
  public static void refuse(Path file) {
    try (InputStream bytes = InputFiles.openUnpacked(file)) {
      String start = new String(bytes.readNBytes(SAMPLE_BYTES), StandardCharsets.ISO_8859_1);
      for (Format format : FORMATS) {
        if (Pattern.compile(format.pattern()).matcher(start).find()) {
          throw new BadInput(file + ": " + format.advice());
        }
      }
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    }
  }
}
