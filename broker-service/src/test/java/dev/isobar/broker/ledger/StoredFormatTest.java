package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.load.Occupancy;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ledger stores some of core's records and enums by their names, which core cannot see. */
class StoredFormatTest {
  @Test
  void storedRecordsKeepTheirShape() throws IOException {
    Map<String, String> shapes = new TreeMap<>();
    Stream.concat(
            Arrays.stream(Ledger.class.getDeclaredClasses()),
            Stream.of(LedgerMetadata.class, ClockStops.class, JobEvent.class, JobStatus.class))
        .forEach(type -> describe(type, shapes));

    assertThat(String.join("\n", shapes.values()))
        .as("a ledger that exists would be misread: add a migration, then update stored-format.txt")
        .isEqualTo(Files.readString(Path.of("src/test/resources/stored-format.txt")).strip());
  }

  private static String storedName(RecordComponent component) {
    JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
    return renamed == null ? component.getName() : renamed.value();
  }

  private static void describe(Type type, Map<String, String> shapes) {
    if (type instanceof ParameterizedType generic) {
      Arrays.stream(generic.getActualTypeArguments())
          .forEach(argument -> describe(argument, shapes));
    } else if (type instanceof Class<?> raw && (raw.isEnum() || raw.isRecord())) {
      String name = raw.getName().substring(raw.getPackageName().length() + 1);
      List<RecordComponent> components =
          raw.isRecord() ? List.of(raw.getRecordComponents()) : List.of();
      Stream<String> parts =
          raw.isEnum()
              ? Arrays.stream(raw.getEnumConstants()).map(Object::toString)
              : components.stream().map(StoredFormatTest::storedName);
      shapes.put(name, name + ": " + parts.collect(Collectors.joining(" ")));
      components.forEach(component -> describe(component.getGenericType(), shapes));
    }
  }

  @Test
  void aReadingThatWasStoredWithoutGpusHasNone() {
    LoadReport report = LoadReport.initial(0, Site.of("a", 1, 1));
    Reading reading = new Reading(1, 2, Usage.NONE, 3, report, Occupancy.NONE);
    String stored = JobRows.JSON.writeValueAsString(reading).replaceAll(",\"gpu\\w+\":[\\d.]+", "");

    assertThat(stored).doesNotContain("gpu");
    assertThat(JobRows.JSON.readValue(stored, Reading.class)).isEqualTo(reading);
  }
}
