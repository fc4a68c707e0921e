package dev.isobar.broker.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.client.JobRequest;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.LabelOf;
import dev.isobar.core.model.Labels;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Describes the API's records from their components. Swagger's own reader knows neither JSpecify's
 * nullness nor labels, and lets two records of one name share a schema.
 */
@Component
@SuppressWarnings("unchecked") // Swagger's setters return the raw Schema.
class RecordSchemas implements ModelConverter {
  private final Map<String, Class<?>> named = new ConcurrentHashMap<>();

  @Override
  public @Nullable Schema<?> resolve(
      AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
    Class<?> raw = Json.mapper().constructType(type.getType()).getRawClass();
    if (raw.isRecord() || raw == JobRequest.class) {
      return schemaOf(raw, context);
    }
    return chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
  }

  static Schema<?> typed(String... types) {
    return new JsonSchema().types(new LinkedHashSet<>(List.of(types)));
  }

  static Schema<?> oneOfTexts(List<String> texts) {
    Schema<Object> schema = new JsonSchema().types(Set.of("string"));
    texts.forEach(schema::addEnumItemObject);
    return schema;
  }

  static Schema<?> labelsOf(Class<? extends Enum<?>> type) {
    return oneOfTexts(Stream.of(type.getEnumConstants()).map(Labels::of).toList());
  }

  private Schema<?> schemaOf(Type type, ModelConverterContext context) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      Schema<?> element = schemaOf(arguments[arguments.length - 1], context);
      return arguments.length == 1
          ? typed("array").items(element)
          : typed("object").additionalProperties(element);
    }
    Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary((Class<?>) type);
    if (raw == String.class) {
      return typed("string");
    } else if (raw == JsonNode.class) {
      return typed("object");
    } else if (raw == Boolean.class) {
      return typed("boolean");
    } else if (raw == Double.class) {
      return typed("number").format("double");
    } else if (raw == Integer.class || raw == Long.class) {
      return typed("integer").format(raw == Long.class ? "int64" : "int32");
    } else if (raw.isEnum()) {
      return oneOfTexts(
          Stream.of(raw.getEnumConstants())
              .map(constant -> JsonMapper.shared().convertValue(constant, String.class))
              .toList());
    }
    String name = nameOf(raw);
    Schema<?> object = RequestSchemas.of(raw);
    if (object == null) {
      object = typed("object");
      addComponents(raw, object, context);
    }
    context.defineModel(name, object);
    return new JsonSchema().$ref(name);
  }

  private void addComponents(Class<?> record, Schema<?> object, ModelConverterContext context) {
    for (RecordComponent component : record.getRecordComponents()) {
      if (component.getType() == JobRequest.class) {
        RequestSchemas.addJobFields(object);
        List.of(JobFields.ID, JobFields.KIND, JobFields.CORES)
            .forEach(field -> object.addRequiredItem(field.name()));
      } else if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
        addComponents(component.getType(), object, context);
      } else {
        addComponent(component, object, context);
      }
    }
  }

  private void addComponent(
      RecordComponent component, Schema<?> object, ModelConverterContext context) {
    LabelOf labels = component.getAnnotation(LabelOf.class);
    Schema<?> value =
        labels == null ? schemaOf(component.getGenericType(), context) : labelsOf(labels.value());
    boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    JsonInclude own = component.getAccessor().getAnnotation(JsonInclude.class);
    JsonInclude include =
        own != null ? own : component.getDeclaringRecord().getAnnotation(JsonInclude.class);
    boolean leftOut =
        include != null
            && include.value() != JsonInclude.Include.ALWAYS
            && (nullable || include.value() != JsonInclude.Include.NON_NULL);
    object.addProperty(component.getName(), nullable && !leftOut ? orNull(value) : value);
    if (!leftOut) {
      object.addRequiredItem(component.getName());
    }
  }

  private static Schema<?> orNull(Schema<?> value) {
    if (value.get$ref() != null || value.getEnum() != null) {
      return new JsonSchema().addOneOfItem(value).addOneOfItem(typed("null"));
    }
    value.addType("null");
    return value;
  }

  /** A nested record whose own name is taken gets its outer class's before it. */
  private String nameOf(Class<?> type) {
    var stated = type.getAnnotation(io.swagger.v3.oas.annotations.media.Schema.class);
    String name = stated == null || stated.name().isEmpty() ? type.getSimpleName() : stated.name();
    return named.computeIfAbsent(name, free -> type) == type
        ? name
        : ClassUtils.getShortName(type).replace(".", "");
  }
}
