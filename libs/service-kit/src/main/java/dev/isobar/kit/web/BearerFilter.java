package dev.isobar.kit.web;

import dev.isobar.client.Secret;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Lets a request pass only with this bearer token. */
public final class BearerFilter implements Filter {
  private static final String SCHEME = "Bearer ";

  private final Secret token;
  private final Problem refusal;

  public BearerFilter(Secret token, String refusal) {
    this.token = token;
    this.refusal = Problem.of(HttpStatus.UNAUTHORIZED, refusal);
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String offered = ((HttpServletRequest) request).getHeader(HttpHeaders.AUTHORIZATION);
    if (offered != null
        && offered.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        && token.matches(offered.substring(SCHEME.length()).strip())) {
      chain.doFilter(request, response);
    } else {
      HttpServletResponse answer = (HttpServletResponse) response;
      answer.setHeader(HttpHeaders.WWW_AUTHENTICATE, SCHEME.strip());
      refusal.send(answer);
    }
  }
}
