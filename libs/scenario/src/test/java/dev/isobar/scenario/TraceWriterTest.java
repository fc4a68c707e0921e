package dev.isobar.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.scenario.trace.TraceWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceWriterTest {
  private static final Federation SITES = Scenarios.federation(Scenarios.SITES);
  private static final List<String> PIECES =
      List.of(
          "=", "+", "-", "@", "'", "\"", "%", "%41", ",", ";", "|", ":", " ", "\t", "\r", "\n",
          "\u00a0", "\ufeff", "\u2028", "#", "$1", "\\", "é", "😀", "Total", "1");

  @TempDir Path folder;

  @Test
  void anyTextReadsBackAndNoneIsAFormula() throws IOException {
    Random random = new Random(1);
    Set<String> texts = new LinkedHashSet<>();
    while (texts.size() < 3000) {
      texts.add(
          random
              .ints(1 + random.nextInt(5), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(joining()));
    }
    List<Job> jobs = new ArrayList<>();
    for (String text : texts) {
      JobOptions options =
          JobOptions.builder().requires(List.of(text, "gpu")).talksTo(Map.of(text, 0.5)).build();
      jobs.add(
          Job.builder().arrival(jobs.size()).duration(1).group(text).options(options).build(text));
    }

    String trace = written(jobs);

    assertThat(Scenarios.jobs(Scenarios.trace(folder, trace))).isEqualTo(jobs);
    try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(trace)) {
      assertThat(rows.stream().flatMap(row -> row.getFields().stream()))
          .noneMatch(cell -> cell.matches("(?s)\\s*[=+@-].*"));
    }
  }

  @Test
  void everyNumberReadsBackAlsoWhereItLooksLikeASpreadsheetsDate() throws IOException {
    JobOptions options =
        JobOptions.builder().deadline(9).pinned(true).memory(1e-300).bandwidth(1.234).build();
    List<Job> jobs =
        List.of(
            Job.builder()
                .arrival(45362.385441)
                .duration(3e9)
                .cores(2)
                .origin(1)
                .estimate(5)
                .options(options)
                .build("a"),
            Job.builder()
                .arrival(45363.000001)
                .kind(JobKind.VOIP)
                .duration(0)
                .cores(0.000001)
                .patience(1.5)
                .build("b"));

    Workload read = Scenarios.trace(folder, written(jobs));

    assertThat(Scenarios.jobs(read)).isEqualTo(jobs);
    assertThat(read.notes().warnings()).isEmpty();
  }

  @Test
  void everyFieldButTheTaskHasAColumn() throws IOException {
    assertThat(written(List.of()).strip().split(",", -1))
        .containsAll(
            JobFields.ALL.stream()
                .map(JobField::name)
                .filter(name -> !name.equals("task"))
                .toList());
  }

  @Test
  void anApostropheThatMarksNothingIsText() {
    assertThat(
            Scenarios.jobs(Scenarios.trace(folder, "id,arrival,duration\n'tis 5%,0,1\n"))
                .get(0)
                .id())
        .isEqualTo("'tis 5%");
  }

  private static String written(List<Job> jobs) throws IOException {
    StringWriter text = new StringWriter();
    TraceWriter writer = new TraceWriter(text, SITES);
    jobs.forEach(writer::write);
    writer.flush();
    return text.toString();
  }
}
