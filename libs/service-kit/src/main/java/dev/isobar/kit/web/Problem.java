package dev.isobar.kit.web;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;

/** An RFC 9457 problem document. It has no {@code type}, which means {@code about:blank}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"type", "instance", "properties"})
@JsonPropertyOrder({"title", "status", "detail", "field"})
public final class Problem extends ProblemDetail {
  private static final long serialVersionUID = 1;
  private static final int MAX_TEXT_LENGTH = 2000;
  private static final String RETRY_AFTER_SECONDS = "1";

  private final @Nullable String field;

  private Problem(HttpStatus status, String detail, @Nullable String field) {
    super(status.value());
    setDetail(detail);
    this.field = field;
  }

  public static Problem of(HttpStatus status, @Nullable String detail) {
    return of(status, detail, null);
  }

  public static Problem of(HttpStatus status, @Nullable String detail, @Nullable String field) {
    return new Problem(
        status,
        shorten(requireNonNullElse(detail, status.getReasonPhrase())),
        field == null ? null : shorten(field));
  }

  /** The path of the field that is at fault, if one is. */
  public @Nullable String getField() {
    return field;
  }

  /** Writes it whatever the client said that it accepts. */
  public void send(HttpServletResponse response) throws IOException {

    int status = getStatus();
    if (status == HttpStatus.TOO_MANY_REQUESTS.value()
        || status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
      response.setHeader(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
    }
    Bodies.write(response, status, MediaType.APPLICATION_PROBLEM_JSON_VALUE, this);
  }

  /** Messages quote what the client sent, which may be long. */
  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= MAX_TEXT_LENGTH
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_LENGTH)) + "...";
  }
}
