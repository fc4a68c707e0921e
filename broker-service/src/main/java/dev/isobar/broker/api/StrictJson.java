package dev.isobar.broker.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.isobar.client.Api;
import dev.isobar.client.BatchRequest;
import dev.isobar.client.JobRequest;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.ValueType;
import dev.isobar.core.model.After;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.LogicalType;

/**
 * Reads a request's JSON, guessing nothing. Each mistake is a {@link BadInput} that names its
 * field.
 */
final class StrictJson {
  static final int MAX_NESTING = 8;
  static final int MAX_LIST = 10_000;

  /** A query or a scenario may give these a unit, so a user may well try one. */
  private static final Set<String> IN_SECONDS =
      Stream.concat(
              Stream.of("from", "to", "ago"),
              JobFields.ALL.stream()
                  .filter(field -> field.type() == ValueType.SECONDS)
                  .map(JobField::name))
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern JOB_OF_BATCH = Pattern.compile("^jobs\\[\\d+]\\.");
  private static final String SEVERAL_JOBS =
      "send several jobs to " + Api.ROOT + "/jobs/batch, as {\"jobs\": [...]}";

  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  // Not JSON, but some clients write NaN, and it should be refused by its field's
                  // name.
                  .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  Stream.of(
                          CoercionInputShape.Integer,
                          CoercionInputShape.Float,
                          CoercionInputShape.Boolean)
                      .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
          .changeDefaultNullHandling(nulls -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .build();

  private StrictJson() {}

  static <T> T read(byte[] body, Class<T> type) {
    try (JsonParser parser = new Checked(MAPPER.createParser(body))) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        boolean listOfJobs =
            parser.isExpectedStartArrayToken()
                && (type == JobRequest.class || type == BatchRequest.class);
        throw new BadInput(
            "the body must be a JSON object" + (listOfJobs ? "; " + SEVERAL_JOBS : ""));
      }
      return MAPPER.readValue(parser, type);
    } catch (JacksonException e) {
      throw explain(e, type);
    }
  }

  /** For text from a path or a query. */
  static String requireStorable(String field, String text) {
    InvalidField.require(storable(text), field, "must not hold a NUL");
    return text;
  }

  /** Text that the ledger can store as it is, and that a terminal can show. */
  static boolean storable(String text) {
    for (int index = 0; index < text.length(); ) {
      int point = text.codePointAt(index);
      if (point == 0 || Character.getType(point) == Character.SURROGATE) {
        return false;
      }
      index += Character.charCount(point);
    }
    return true;
  }

  private static BadInput explain(JacksonException failure, Class<?> type) {
    if (failure.getCause() instanceof BadInput bad) {
      return bad;
    }
    String field = pathOf(failure);
    if (failure instanceof UnrecognizedPropertyException unknown) {
      List<String> known =
          unknown.getKnownPropertyIds().stream().map(Object::toString).sorted().toList();
      String hint =
          type == JobRequest.class && field.equals("jobs")
              ? SEVERAL_JOBS
              : Spelling.hint(unknown.getPropertyName(), known);
      return new InvalidField(field, "is not a known field; " + hint);
    }
    if (failure instanceof InvalidNullException) {
      return new InvalidField(field, "must not be null");
    }
    if (failure instanceof MismatchedInputException mismatch && !field.isEmpty()) {
      return new InvalidField(
          field,
          "must be "
              + describe(mismatch.getTargetType())
              + (IN_SECONDS.contains(JOB_OF_BATCH.matcher(field).replaceFirst(""))
                  ? " of seconds"
                  : ""));
    }
    if (failure instanceof StreamConstraintsException) {
      return new BadInput(
          "the body is nested over " + MAX_NESTING + " deep, or has too long a name or number");
    }
    String problem =
        failure instanceof DatabindException
            ? "more follows the object"
            : failure.getOriginalMessage();
    String where =
        failure.getLocation() == null
            ? ""
            : " at line "
                + failure.getLocation().getLineNr()
                + ", column "
                + failure.getLocation().getColumnNr();
    return new BadInput("the body is not valid JSON" + where + ": " + problem);
  }

  private static String pathOf(JacksonException failure) {
    StringBuilder path = new StringBuilder();
    for (JacksonException.Reference step : failure.getPath()) {
      if (step.getPropertyName() != null) {
        path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
      } else if (step.getIndex() >= 0) {
        path.append('[').append(step.getIndex()).append(']');
      }
    }
    return path.toString();
  }

  private static String describe(@Nullable Class<?> type) {
    if (type == Double.class) {
      return "a number";
    }
    if (type == Integer.class) {
      return "a whole number";
    }
    if (type == String.class) {
      return "text in quotes";
    }
    if (type == Boolean.class) {
      return "true or false";
    }
    if (type == After.class) {
      return "a list of ids, or an object from ids to megabytes";
    }
    return type != null && Collection.class.isAssignableFrom(type) ? "a list" : "an object";
  }

  /** Checks each token as it passes, so that too long a list is refused before it is built. */
  private static final class Checked extends JsonParserDelegate {
    Checked(JsonParser parser) {
      super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() {
      JsonToken token = delegate.nextToken();
      TokenStreamContext context = delegate.streamReadContext();
      if (context.getEntryCount() > MAX_LIST) {
        throw new InvalidField(pathOf(context.getParent()), "has over " + MAX_LIST + " entries");
      }
      if ((token == JsonToken.VALUE_STRING || token == JsonToken.PROPERTY_NAME)
          && !storable(delegate.getString())) {
        throw new InvalidField(pathOf(context), "must not hold a NUL or half a surrogate pair");
      }
      return token;
    }

    private static String pathOf(@Nullable TokenStreamContext context) {
      if (context == null || context.inRoot()) {
        return "";
      }
      String outer = pathOf(context.getParent());
      return context.inArray()
          ? outer + "[" + context.getCurrentIndex() + "]"
          : (outer.isEmpty() ? "" : outer + ".") + context.currentName();
    }
  }
}
