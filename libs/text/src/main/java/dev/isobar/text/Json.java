package dev.isobar.text;

import java.io.PrintWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Values as indented JSON. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(SerializationFeature.INDENT_OUTPUT).build();

  private Json() {}

  public static JsonMapper mapper() {
    return MAPPER;
  }

  /** Builds what writes this type, ahead of need. */
  public static void prepare(Class<?> type) {
    MAPPER.writerFor(type);
  }

  public static void print(PrintWriter out, Object value) {
    out.println(MAPPER.writeValueAsString(value));
    out.flush();
  }
}
