package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.ActiveBroker;
import dev.isobar.broker.BrokerService;
import dev.isobar.broker.ledger.JobEvent;
import dev.isobar.broker.ledger.LedgerReader;
import dev.isobar.broker.ledger.Places;
import dev.isobar.broker.ledger.Step;
import dev.isobar.client.Api;
import dev.isobar.client.EventResponse;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.kit.host.Overloaded;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/**
 * Server-sent events, read from the ledger. A reader has only a position in it, so one that stalls
 * holds no memory and delays nobody; the web server's write time-out ends its connection.
 */
@RestController
@Tag(name = "Jobs")
final class EventsController {
  static final int MAX_READERS = 32;
  private static final long PAUSE_MILLIS = 50;

  /** A write is also how a reader that has left is noticed. */
  private static final long KEEP_ALIVE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final BrokerService service;
  private final Semaphore readers = new Semaphore(MAX_READERS);

  private volatile boolean shuttingDown;

  EventsController(BrokerService service) {
    this.service = service;
  }

  @GetMapping(Api.ROOT + "/events")
  @Operation(summary = "Every step of every job, as server-sent events")
  @ApiResponse(
      responseCode = "200",
      description =
          "The schema is that of an event's data. An event named gap says that some were missed.",
      content =
          @Content(
              mediaType = MediaType.TEXT_EVENT_STREAM_VALUE,
              schema = @Schema(implementation = EventResponse.class)))
  void stream(
      @RequestHeader(name = "Last-Event-ID", required = false) @Nullable Long lastSeen,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    InvalidField.require(
        lastSeen == null || lastSeen >= 0, "Last-Event-ID", "must not be negative");
    ActiveBroker broker = service.current();
    response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
    response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    if (request.getMethod().equals("HEAD")) {
      return;
    }
    if (!readers.tryAcquire()) {
      throw new Overloaded(MAX_READERS + " event streams are open, which is the limit");
    }
    try {
      follow(broker, requireNonNullElse(lastSeen, broker.lastEvent()), response.getOutputStream());
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } finally {
      readers.release();
    }
  }

  /** A graceful shutdown waits for every request, and a stream never ends by itself. */
  @EventListener(ContextClosedEvent.class)
  void endStreams() {
    shuttingDown = true;
  }

  private void follow(ActiveBroker broker, long after, OutputStream out)
      throws IOException, InterruptedException {
    long position = Math.min(after, broker.lastEvent());
    // An id with no data tells a browser where to resume, even if no event comes first.
    write(
        out, (position < after ? gap(position + 1) : "") + "retry: 1000\nid: " + position + "\n\n");
    long wroteAt = System.nanoTime();
    while (!shuttingDown && !broker.host().isClosed()) {
      if (position < broker.lastEvent()) {
        position = writeEventsAfter(position, out);
        wroteAt = System.nanoTime();
      } else if (System.nanoTime() - wroteAt > KEEP_ALIVE_NANOS) {
        write(out, ":\n\n");
        wroteAt = System.nanoTime();
      } else {
        Thread.sleep(PAUSE_MILLIS);
      }
    }
  }

  /** Returns the id of the last event written. */
  private long writeEventsAfter(long after, OutputStream out) throws IOException {
    long position = after;
    StringBuilder text = new StringBuilder();
    LedgerReader reader = service.reader();
    for (LedgerReader.Events run : reader.eventsAfter(after)) {
      if (run.firstId() > position + 1) {
        text.append(gap(run.firstId()));
        position = run.firstId() - 1;
      }
      for (JobEvent event :
          run.events().subList((int) (position + 1 - run.firstId()), run.events().size())) {
        text.append("id: ").append(++position).append("\ndata: ");
        text.append(JsonMapper.shared().writeValueAsString(view(event, reader.places())))
            .append("\n\n");
      }
    }
    write(out, text.toString());
    return position;
  }

  private static EventResponse view(JobEvent event, Places places) {
    Step step = event.step();
    return new EventResponse(
        event.job(),
        Labels.of(event.kind()),
        Labels.of(step.state()),
        places.nameOrNull(step.site()),
        places.nameOrNull(event.left()),
        places.name(event.home()),
        step.attempt(),
        Time.toSeconds(event.arrival()),
        Time.toSeconds(step.at()),
        step.reason());
  }

  private static String gap(long nextId) {
    return "event: gap\ndata: {\"next\":" + nextId + "}\n\n";
  }

  private static void write(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
  }
}
