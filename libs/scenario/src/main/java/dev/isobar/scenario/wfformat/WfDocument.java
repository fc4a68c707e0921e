package dev.isobar.scenario.wfformat;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.table.InputFiles;
import dev.isobar.scenario.yaml.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The parts of a WfFormat file that are read, in the layouts of all its versions. Up to 1.4 a task
 * holds its own run time and files. From 1.5 those are in lists of their own.
 */
record WfDocument(
    @Nullable String name,
    @Nullable String schemaVersion,
    @JsonAlias("wms") @Nullable Program runtimeSystem,
    @Nullable Body workflow) {

  /** Python writes NaN for a measurement that it lacks. */
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  record Program(@Nullable String name) {}

  /** The workflow, and also its specification and its execution. */
  record Body(
      @JsonAlias("jobs") @Nullable List<@Nullable Task> tasks,
      @Nullable List<@Nullable File> files,
      @Nullable Body specification,
      @Nullable Body execution) {}

  /** {@code memory} is in kilobytes. */
  record Task(
      @Nullable String id,
      @Nullable String name,
      @Nullable List<@Nullable String> parents,
      @Nullable List<@Nullable String> children,
      @Nullable List<@Nullable String> inputFiles,
      @Nullable List<@Nullable String> outputFiles,
      @Nullable List<@Nullable File> files,
      @JsonAlias("runtime") @Nullable Double runtimeInSeconds,
      @JsonAlias("cores") @Nullable Double coreCount,
      @Nullable Double memoryInBytes,
      @Nullable Double memory) {}

  record File(
      @Nullable String id,
      @Nullable String name,
      @Nullable String path,
      @Nullable String link,
      @Nullable Double sizeInBytes,
      @Nullable Double size) {}

  static WfDocument read(Path file) {
    try (InputStream bytes = InputFiles.openUnpacked(file)) {
      WfDocument document = MAPPER.readValue(bytes, WfDocument.class);
      return document == null ? new WfDocument(null, null, null, null) : document;
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    } catch (JacksonException e) {
      throw malformed(file, e);
    }
  }

  /** Whether it is a JSON object that has the key {@code workflow}. */
  static boolean hasWorkflow(InputStream bytes) {
    try (JsonParser parser = MAPPER.createParser(bytes)) {
      parser.nextToken();
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        if (parser.nextToken() == JsonToken.START_OBJECT && key.equals("workflow")) {
          return true;
        }
        parser.skipChildren();
      }
      return false;
    } catch (JacksonException notJson) {
      return false;
    }
  }

  private static BadInput malformed(Path file, JacksonException fault) {
    Place place =
        new Place(
            file.toString(),
            fault.getLocation() == null ? 0 : Math.max(0, fault.getLocation().getLineNr()));
    String path =
        fault.getPath().stream()
            .map(
                step ->
                    step.getPropertyName() != null
                        ? step.getPropertyName()
                        : Integer.toString(step.getIndex()))
            .collect(Collectors.joining("."));
    return fault instanceof DatabindException && !(fault.getCause() instanceof JacksonException)
        ? place.error(
            (path.isEmpty() ? "the file" : path)
                + " holds another kind of value than WfFormat has there")
        : place.error(
            "this is not valid JSON: "
                + fault
                    .getOriginalMessage()
                    .replaceFirst("(?s) ?\\((start marker|for \\w+ starting).*", ""));
  }
}
