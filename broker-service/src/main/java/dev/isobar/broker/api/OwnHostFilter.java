package dev.isobar.broker.api;

import dev.isobar.kit.web.Problem;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * Keeps web pages away from a broker that has no token. A page can send to loopback, which its
 * {@code Origin} shows, or rebind its own name to it, which its {@code Host} shows.
 */
final class OwnHostFilter implements Filter {
  private static final Problem FOREIGN_HOST =
      Problem.of(
          HttpStatus.FORBIDDEN,
          "this is not one of the broker's names; add it to ISOBAR_HOSTS, or set ISOBAR_TOKEN",
          HttpHeaders.HOST);
  private static final Problem FOREIGN_ORIGIN =
      Problem.of(
          HttpStatus.FORBIDDEN,
          "pages of other origins may not use a broker that has no token",
          HttpHeaders.ORIGIN);

  private final Set<String> hosts;

  OwnHostFilter(Set<String> hosts) {
    this.hosts = hosts;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String host = ((HttpServletRequest) request).getHeader(HttpHeaders.HOST);
    String origin = ((HttpServletRequest) request).getHeader(HttpHeaders.ORIGIN);
    if (host == null || !hosts.contains(ApiAccess.withoutPort(host))) {
      FOREIGN_HOST.send((HttpServletResponse) response);
    } else if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      FOREIGN_ORIGIN.send((HttpServletResponse) response);
    } else {
      chain.doFilter(request, response);
    }
  }
}
