package dev.isobar.kit.web;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.springframework.http.HttpStatus;

/**
 * Where the other services' frames come in. Each job takes several such requests, so they end here,
 * without the cost of Spring's dispatch to a controller.
 */
public final class FramesFilter implements Filter {
  private static final int MAX_BYTES = 64 << 20;

  private final UnaryOperator<byte[]> receiver;

  /** The receiver turns the request's body into the answer's, which may be empty. */
  public FramesFilter(UnaryOperator<byte[]> receiver) {
    this.receiver = receiver;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException {
    HttpServletResponse answer = (HttpServletResponse) response;
    try {
      byte[] body = receiver.apply(Bodies.read((HttpServletRequest) request, MAX_BYTES));
      if (body.length == 0) {
        answer.setStatus(HttpStatus.NO_CONTENT.value());
      } else {
        answer.setContentLength(body.length);
        answer.getOutputStream().write(body);
      }
    } catch (IOException | RuntimeException failure) {
      ProblemAdvice.explain(failure).send(answer);
    }
  }
}
