package dev.isobar.kit.web;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Predicate;
import org.springframework.http.HttpStatus;

/**
 * Where the other services' frames come in. Each job takes several such requests, so they end here,
 * without the cost of Spring's dispatch to a controller.
 */
public final class FramesFilter implements Filter {
  private static final int MAX_BYTES = 64 << 20;

  private final Predicate<byte[]> receiver;

  /** The receiver answers false for frames that belong to another run. */
  public FramesFilter(Predicate<byte[]> receiver) {
    this.receiver = receiver;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException {
    HttpServletResponse answer = (HttpServletResponse) response;
    try {
      if (!receiver.test(Bodies.read((HttpServletRequest) request, MAX_BYTES))) {
        throw new Conflict("clock", "the frames belong to another run; join again");
      }
      answer.setStatus(HttpStatus.NO_CONTENT.value());
    } catch (IOException | RuntimeException failure) {
      ProblemAdvice.explain(failure).send(answer);
    }
  }
}
