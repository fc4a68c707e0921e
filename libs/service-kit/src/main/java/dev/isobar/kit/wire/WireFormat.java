package dev.isobar.kit.wire;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Message;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.policy.PolicyMessage;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.NamedType;

/**
 * JSON between services, with each record as an array. It decodes the records that {@link Message}
 * permits and those that the installed policies declare, and no other class.
 */
public final class WireFormat {
  /** A mapper is slow until the JVM has compiled its accessors, so services in one JVM share it. */
  private static final Map<List<Class<?>>, JsonMapper> MAPPERS = new ConcurrentHashMap<>();

  private final JsonMapper mapper;

  public WireFormat(PolicyCatalog catalog) {
    List<Class<?>> policyMessages =
        catalog.policies().stream()
            .<Class<?>>flatMap(provider -> provider.messageTypes().stream())
            .toList();
    mapper = MAPPERS.computeIfAbsent(policyMessages, WireFormat::mapperFor);
  }

  public byte[] write(Object value) {
    return mapper.writeValueAsBytes(value);
  }

  public <T> T read(byte[] bytes, Class<T> type) {
    try {
      T value = mapper.readValue(bytes, type);
      if (value == null) {
        throw new BadInput("the body is null");
      }
      return value;
    } catch (JacksonException e) {
      throw new BadInput(
          "cannot decode the body; do all services have one version and the same plugins? "
              + e.getOriginalMessage(),
          e);
    }
  }

  /** An endpoint makes {@code LinkChanged} itself, so no peer may send one. */
  static Stream<Class<?>> messageTypes() {
    return recordsOf(Message.class).filter(type -> type != Message.LinkChanged.class);
  }

  private static JsonMapper mapperFor(List<Class<?>> policyMessages) {
    Stream<NamedType> named =
        Stream.concat(
            messageTypes().map(type -> new NamedType(type, type.getSimpleName())),
            policyMessages.stream().map(type -> new NamedType(type, type.getName())));
    return JsonMapper.builder()
        .annotationIntrospector(new RecordsAsArrays())
        .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
        .addMixIn(Message.class, Named.class)
        .addMixIn(PolicyMessage.class, Named.class)
        .registerSubtypes(named.toArray(NamedType[]::new))
        .build();
  }

  private static Stream<Class<?>> recordsOf(Class<?> type) {
    return type.isSealed()
        ? Arrays.stream(type.getPermittedSubclasses()).flatMap(WireFormat::recordsOf)
        : Stream.of(type);
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_ARRAY)
  private interface Named {}

  private static final class RecordsAsArrays extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonFormat.Value findFormat(MapperConfig<?> config, Annotated annotated) {
      return annotated instanceof AnnotatedClass && annotated.getRawType().isRecord()
          ? JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)
          : super.findFormat(config, annotated);
    }
  }
}
