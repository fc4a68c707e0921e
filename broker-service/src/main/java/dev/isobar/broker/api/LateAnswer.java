package dev.isobar.broker.api;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers a request later, and frees its thread meanwhile. Spring's {@code DeferredResult} would
 * take the request through its dispatcher a second time, and a filter cannot return one.
 */
final class LateAnswer {
  private static final Logger LOG = LoggerFactory.getLogger(LateAnswer.class);

  @FunctionalInterface
  interface Writer<T> {
    void write(T value, HttpServletResponse response) throws IOException;
  }

  private LateAnswer() {}

  /** The value must come, and not fail. The writer runs on a thread of the web server. */
  @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the web server has stopped.
  static <T> void when(CompletableFuture<T> value, HttpServletRequest request, Writer<T> writer) {
    AsyncContext context = request.startAsync();
    context.setTimeout(0);
    value.thenAccept(ready -> context.start(() -> write(ready, context, writer)));
  }

  private static <T> void write(T value, AsyncContext context, Writer<T> writer) {
    try {
      writer.write(value, (HttpServletResponse) context.getResponse());
      context.complete();
    } catch (IOException e) {
      // The web server ends such a request itself.
      LOG.debug("a client left before its answer", e);
    }
  }
}
