package dev.isobar.kit.web;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpStatus;

/**
 * Where the other services' frames come in. Each job takes several such requests, so they end here,
 * without the cost of Spring's dispatch to a controller.
 */
final class FramesFilter implements Filter {
  private static final int MAX_BYTES = 64 << 20;

  private final Service<?> service;

  FramesFilter(Service<?> service) {
    this.service = service;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException {
    HttpServletResponse answer = (HttpServletResponse) response;
    try {
      if (!service.receive(Bodies.read((HttpServletRequest) request, MAX_BYTES))) {
        throw new Conflict("clock", "the frames belong to another run; join again");
      }
      answer.setStatus(HttpStatus.NO_CONTENT.value());
    } catch (IOException | RuntimeException failure) {
      Problems.explain(failure).send(answer);
    }
  }
}
