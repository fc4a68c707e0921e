package dev.isobar.kit.web;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.host.Unavailable;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/** Answers every failure with a {@link Problem}. */
@RestControllerAdvice
public final class ProblemAdvice {
  private static final Logger LOG = LoggerFactory.getLogger(ProblemAdvice.class);

  private final MeterRegistry meters;

  ProblemAdvice(MeterRegistry meters) {
    this.meters = meters;
    refusals(HttpStatus.TOO_MANY_REQUESTS.value());
    refusals(HttpStatus.SERVICE_UNAVAILABLE.value());
  }

  @ExceptionHandler
  void answer(Exception failure, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (failure instanceof CutShort cutShort) {
      throw cutShort;
    }
    if (response.isCommitted()) {
      // An event stream has ended, or the client has left.
      return;
    }
    if (failure instanceof ErrorResponse error) {
      error
          .getHeaders()
          .forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
    }
    Problem problem = explain(failure);
    if (request.getRequestURI().startsWith("/api/")) {
      refusals(problem.getStatus()).increment();
    }
    problem.send(response);
  }

  private Counter refusals(int status) {
    return Counter.builder("isobar.requests.refused")
        .description("API requests answered with a problem document")
        .tag("status", Integer.toString(status))
        .register(meters);
  }

  static Problem explain(Exception failure) {
    if (failure instanceof InvalidField invalid) {
      return Problem.of(HttpStatus.BAD_REQUEST, invalid.getMessage(), invalid.field());
    }
    if (failure instanceof Conflict conflict) {
      return Problem.of(HttpStatus.CONFLICT, conflict.getMessage(), conflict.field());
    }
    if (failure instanceof BadInput) {
      return Problem.of(HttpStatus.BAD_REQUEST, failure.getMessage());
    }
    if (failure instanceof Overloaded) {
      return Problem.of(HttpStatus.TOO_MANY_REQUESTS, failure.getMessage());
    }
    if (failure instanceof Unavailable) {
      return Problem.of(HttpStatus.SERVICE_UNAVAILABLE, failure.getMessage());
    }
    if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
      return explain(new InvalidField(mismatch.getName(), "must be a whole number"));
    }
    if (failure instanceof HttpMediaTypeNotSupportedException) {
      return Problem.of(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE, "send the body with Content-Type: application/json");
    }
    if (failure instanceof NoResourceFoundException) {
      return Problem.of(HttpStatus.NOT_FOUND, "nothing is served at this path");
    }
    if (failure instanceof ErrorResponse error) {
      return Problem.of(
          HttpStatus.valueOf(error.getStatusCode().value()), error.getBody().getDetail());
    }
    if (failure instanceof IOException || failure instanceof InvalidParameterException) {
      return Problem.of(HttpStatus.BAD_REQUEST, "the request is cut short or badly encoded");
    }
    LOG.error("a request failed", failure);
    return Problem.of(HttpStatus.INTERNAL_SERVER_ERROR, "the service failed; see its log");
  }
}
