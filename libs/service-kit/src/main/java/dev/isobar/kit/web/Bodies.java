package dev.isobar.kit.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** Reads a request's body within a bound, and writes an answer's. */
public final class Bodies {
  private Bodies() {}

  /** Writes JSON without Spring's search for a converter, which the busiest calls would feel. */
  public static void write(HttpServletResponse response, HttpStatus status, Object value)
      throws IOException {
    write(response, status.value(), MediaType.APPLICATION_JSON_VALUE, value);
  }

  static void write(HttpServletResponse response, int status, String type, Object value)
      throws IOException {
    byte[] body = JsonMapper.shared().writeValueAsBytes(value);
    response.setStatus(status);
    response.setContentType(type);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }

  public static byte[] read(HttpServletRequest request, int maxBytes) throws IOException {
    long stated = request.getContentLengthLong();
    if (stated <= maxBytes) {
      byte[] body = request.getInputStream().readNBytes(stated < 0 ? maxBytes + 1 : (int) stated);
      if (body.length <= maxBytes) {
        return body;
      }
    }
    throw new ResponseStatusException(
        HttpStatus.CONTENT_TOO_LARGE, "the body has over " + maxBytes + " bytes");
  }
}
