package dev.isobar.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.ValueType;
import dev.isobar.core.model.After;
import dev.isobar.core.model.JobOptions;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.util.NameTransformer;

/** Reads each field of a {@link JobRequest} as the type that {@link JobFields} gives it. */
final class JobRequestReader extends ValueDeserializer<JobRequest> {
  private static final Map<String, JobField> FIELDS =
      JobFields.ALL.stream().collect(Collectors.toMap(JobField::name, Function.identity()));
  private static final TypeReference<List<String>> WORDS = new TypeReference<>() {};
  private static final TypeReference<Map<String, Double>> NUMBER_BY_JOB = new TypeReference<>() {};

  record Task(
      @Nullable String name,
      @JsonDeserialize(contentUsing = AsTyped.class) @Nullable Map<String, String> arguments) {
    /** A bare name stands for a task with no arguments. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Task named(String name) {
      return new Task(name, null);
    }

    JobOptions.TaskCall call() {
      return new JobOptions.TaskCall(
          requireNonNullElse(name, ""),
          Collections.unmodifiableMap(new TreeMap<>(requireNonNullElse(arguments, Map.of()))));
    }
  }

  /** Takes a number, true or false as the text that was typed. */
  static final class AsTyped extends ValueDeserializer<String> {
    @Override
    public String deserialize(JsonParser parser, DeserializationContext context) {
      return parser.currentToken().isScalarValue()
          ? parser.getString()
          : context.readValue(parser, String.class);
    }
  }

  private final boolean withinJob;

  /** Found once, since Jackson would make a number's reader anew for each value, under a lock. */
  private final Map<ValueType, ValueDeserializer<Object>> readers;

  JobRequestReader() {
    this(false, new EnumMap<>(ValueType.class));
  }

  private JobRequestReader(boolean withinJob, Map<ValueType, ValueDeserializer<Object>> readers) {
    this.withinJob = withinJob;
    this.readers = readers;
  }

  @Override
  public void resolve(DeserializationContext context) {
    for (ValueType type : ValueType.values()) {
      readers.put(
          type,
          context.findContextualValueDeserializer(context.constructType(javaType(type)), null));
    }
  }

  /** Within a {@link JobResponse}, a later broker may give fields that this version lacks. */
  @Override
  public ValueDeserializer<JobRequest> unwrappingDeserializer(
      DeserializationContext context, NameTransformer names) {
    return new JobRequestReader(true, readers);
  }

  @Override
  public JobRequest deserialize(JsonParser parser, DeserializationContext context) {
    if (!parser.isExpectedStartObjectToken()) {
      return (JobRequest) context.handleUnexpectedToken(JobRequest.class, parser);
    }
    JobRequest request = new JobRequest();
    while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
      String name = parser.currentName();
      JobField field = FIELDS.get(name);
      if (field == null && withinJob) {
        parser.nextToken();
        parser.skipChildren();
        continue;
      }
      if (field == null) {
        throw UnrecognizedPropertyException.from(
            parser, JobRequest.class, name, List.<Object>copyOf(FIELDS.keySet()));
      }
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        try {
          request.put(field, read(field.type(), parser, context));
        } catch (DatabindException e) {
          throw JacksonException.wrapWithPath(e, request, name);
        }
      }
    }
    return request;
  }

  private Object read(ValueType type, JsonParser parser, DeserializationContext context) {
    if (type == ValueType.JOBS && !parser.isExpectedStartObjectToken()) {
      if (!parser.isExpectedStartArrayToken()) {
        return context.reportInputMismatch(After.class, "expected a list or an object");
      }
      Map<String, Double> nothing = new HashMap<>();
      for (Object id : (List<?>) read(ValueType.WORDS, parser, context)) {
        nothing.put((String) id, 0.0);
      }
      return nothing;
    }
    Object value = requireNonNull(readers.get(type)).deserialize(parser, context);
    return value instanceof Task task ? task.call() : value;
  }

  private static Type javaType(ValueType type) {
    return switch (type) {
      case TEXT, CHOICE -> String.class;
      case NUMBER, SECONDS -> Double.class;
      case FLAG -> Boolean.class;
      case WORDS -> WORDS.getType();
      case NUMBER_BY_JOB, JOBS -> NUMBER_BY_JOB.getType();
      case TASK -> Task.class;
    };
  }
}
