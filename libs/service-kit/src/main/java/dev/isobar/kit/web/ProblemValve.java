package dev.isobar.kit.web;

import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Answers with a {@link Problem} where Tomcat would with a page: a request that it cannot parse.
 */
public final class ProblemValve extends ErrorReportValve {
  @Override
  protected void report(Request request, Response response, @Nullable Throwable failure) {
    HttpStatus status = HttpStatus.resolve(response.getStatus());
    if (status == null
        || !status.isError()
        || response.getContentWritten() > 0
        || !response.setErrorReported()) {
      return;
    }
    String detail =
        status == HttpStatus.BAD_REQUEST
            ? "the request is malformed or too long; percent-encode a character such as | in its path"
            : null;
    try {
      Problem.of(status, detail).send(response);
      response.finishResponse();
    } catch (IOException | IllegalStateException gone) {
      // The client has left, or the answer is already under way.
    }
  }
}
