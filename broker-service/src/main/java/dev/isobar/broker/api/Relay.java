package dev.isobar.broker.api;

import dev.isobar.client.Api;
import dev.isobar.kit.web.CutShort;
import dev.isobar.kit.web.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.catalina.connector.ClientAbortException;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.function.SingletonSupplier;

/**
 * Passes a standby's requests on to the active broker, so that one address can stand for both.
 * Bodies are streamed, and the active broker applies every limit.
 */
final class Relay {
  /** Marks a relayed request, which is never relayed again. */
  private static final String RELAYED = "Isobar-Relayed";

  private static final List<String> REQUEST_HEADERS =
      List.of(
          HttpHeaders.AUTHORIZATION, HttpHeaders.CONTENT_TYPE, HttpHeaders.ACCEPT, "Last-Event-ID");
  private static final Set<String> HOP_HEADERS =
      Set.of("connection", "keep-alive", "transfer-encoding", "date");
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(1);

  /** Longer than the active broker takes to confirm a request, or to give up on it. */
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(15);

  private static final Pattern WAITS = Pattern.compile("(^|&)" + JobsController.WAIT + "=");
  private static final Problem NO_ANSWER =
      Problem.of(
          HttpStatus.SERVICE_UNAVAILABLE,
          "the active broker does not answer its standby; sending the request again is safe if each job has an id");

  private final Supplier<Optional<URI>> target;
  private final SingletonSupplier<HttpClient> http =
      SingletonSupplier.of(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .proxy(HttpClient.Builder.NO_PROXY)
                  .connectTimeout(CONNECT_LIMIT)
                  .build());
  private final Set<InputStream> eventStreams = ConcurrentHashMap.newKeySet();

  Relay(Supplier<Optional<URI>> target) {
    this.target = target;
  }

  void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    Optional<URI> active = target.get();
    if (active.isEmpty()) {
      // The broker that these came from may be frozen, and would never end them.
      endEventStreams();
    }
    if (active.isEmpty() || ((HttpServletRequest) request).getHeader(RELAYED) != null) {
      chain.doFilter(request, response);
    } else {
      relay(active.get(), (HttpServletRequest) request, (HttpServletResponse) response);
    }
  }

  /** A graceful shutdown waits for every request, and a stream never ends by itself. */
  @EventListener(ContextClosedEvent.class)
  void endEventStreams() throws IOException {
    for (InputStream stream : eventStreams) {
      stream.close();
    }
  }

  private void relay(URI active, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      if (request.getQueryString() != null && WAITS.matcher(request.getQueryString()).find()) {
        relayWithNoThread(onward(active, request, ANSWER_LIMIT.plus(Api.MAX_WAIT)), request);
      } else {
        copy(
            http.obtain()
                .send(
                    onward(active, request, ANSWER_LIMIT),
                    HttpResponse.BodyHandlers.ofInputStream()),
            response);
      }
    } catch (IllegalArgumentException malformed) {
      Problem.of(HttpStatus.BAD_REQUEST, "the path or a header is malformed").send(response);
    } catch (ClientAbortException clientLeft) {
      // Tomcat closes the connection, and logs no error for this exception.
      throw clientLeft;
    } catch (IOException | InterruptedException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      if (!response.isCommitted()) {
        response.reset();
        NO_ANSWER.send(response);
      } else if (!String.valueOf(response.getContentType())
          .startsWith(MediaType.TEXT_EVENT_STREAM_VALUE)) {
        throw new CutShort(e);
      }
    }
  }

  private void relayWithNoThread(HttpRequest onward, HttpServletRequest request) {
    LateAnswer.when(
        http.obtain()
            .sendAsync(onward, HttpResponse.BodyHandlers.ofInputStream())
            .handle((answer, failure) -> Optional.ofNullable(answer)),
        request,
        (answer, response) -> {
          if (answer.isPresent()) {
            copy(answer.get(), response);
          } else {
            NO_ANSWER.send(response);
          }
        });
  }

  private static HttpRequest onward(URI active, HttpServletRequest request, Duration limit)
      throws IOException {
    String query = request.getQueryString() == null ? "" : "?" + request.getQueryString();
    InputStream body = request.getInputStream();
    boolean hasBody =
        request.getContentLengthLong() > 0
            || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
    HttpRequest.Builder onward =
        HttpRequest.newBuilder(URI.create(active + request.getRequestURI() + query))
            .timeout(limit)
            .header(RELAYED, "1")
            .method(
                request.getMethod(),
                hasBody
                    ? HttpRequest.BodyPublishers.ofInputStream(() -> body)
                    : HttpRequest.BodyPublishers.noBody());
    for (String name : REQUEST_HEADERS) {
      Optional.ofNullable(request.getHeader(name)).ifPresent(value -> onward.header(name, value));
    }
    return onward.build();
  }

  private void copy(HttpResponse<InputStream> answer, HttpServletResponse response)
      throws IOException {
    response.setStatus(answer.statusCode());
    answer
        .headers()
        .map()
        .forEach(
            (name, values) -> {
              if (HOP_HEADERS.stream().noneMatch(name::equalsIgnoreCase)) {
                values.forEach(value -> response.addHeader(name, value));
              }
            });
    try (InputStream in = answer.body()) {
      if (answer
          .headers()
          .firstValue(HttpHeaders.CONTENT_TYPE)
          .orElse("")
          .startsWith(MediaType.TEXT_EVENT_STREAM_VALUE)) {
        eventStreams.add(in);
      }
      OutputStream out = response.getOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        out.write(buffer, 0, count);
        out.flush();
      }
    } finally {
      eventStreams.remove(answer.body());
    }
  }
}
