package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.broker.BrokerService;
import dev.isobar.broker.history.History;
import dev.isobar.broker.overview.Overview;
import dev.isobar.client.Api;
import dev.isobar.client.Summary;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.kit.host.Lateness;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.web.CutShort;
import dev.isobar.scenario.trace.TraceWriter;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What has arrived and what came of it, in all or in a range of time. */
@RestController
@RequestMapping(Api.ROOT)
@Tag(name = "Federation")
final class HistoryController {
  /** The fields of a result that come from the meters, which a ledger may lack for a range. */
  static final List<String> METERED =
      List.of(
          "energyJoules",
          "totalEnergyJoules",
          "carbonGrams",
          "electricityCost",
          "cost",
          "messages",
          "counters",
          "sites");

  private static final String CSV = "text/csv";
  private static final String FROM =
      "Model time, in seconds or as 90m. Default: the earliest that is retained";
  private static final String TO = "The end, which is not part of the range. Default: the present";

  /** Each reads every job of its range, and the readers of single jobs need connections too. */
  private static final int MAX_AT_ONCE = 3;

  private final BrokerService service;
  private final Semaphore readers = new Semaphore(MAX_AT_ONCE);

  HistoryController(BrokerService service) {
    this.service = service;
  }

  @GetMapping("/summary")
  @Operation(summary = "The result so far or of a range, as isobar simulate gives it")
  @ApiResponse(
      responseCode = "200",
      description = "OK",
      content = @Content(schema = @Schema(implementation = Summary.class)))
  Object summary(
      @Parameter(description = FROM) @RequestParam(required = false) @Nullable String from,
      @Parameter(description = TO) @RequestParam(required = false) @Nullable String to,
      HttpServletRequest request) {
    Queries.requireKnown(request, List.of("from", "to"));
    Long start = Queries.time("from", from);
    Long end = Queries.time("to", to);
    Overview present = service.current().overview();
    if (start == null && end == null) {
      return summary(present.result(), null, present);
    }
    History history = service.history(present);
    Span range = history.range(start, end);
    acquire();
    try {
      Summary summary = summary(history.result(range), range, present);
      return history.meteredFrom(range.from()) ? summary : withoutMeters(summary);
    } finally {
      readers.release();
    }
  }

  @GetMapping("/trace")
  @Operation(summary = "The jobs that arrived in a range, as a CSV trace with their real lengths")
  @ApiResponse(
      responseCode = "200",
      description = "OK",
      content = @Content(mediaType = CSV, schema = @Schema(type = "string")))
  void trace(
      @Parameter(description = FROM) @RequestParam(required = false) @Nullable String from,
      @Parameter(description = TO) @RequestParam(required = false) @Nullable String to,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Queries.requireKnown(request, List.of("from", "to"));
    History history = service.history(service.current().overview());
    Span range = history.range(Queries.time("from", from), Queries.time("to", to));
    acquire();
    try {
      response.setContentType(CSV + ";charset=UTF-8");
      response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"trace.csv\"");
      TraceWriter trace =
          new TraceWriter(
              new OutputStreamWriter(response.getOutputStream(), UTF_8),
              service.config().federation());
      history.arrivals(range, trace::write);
      trace.flush();
    } catch (UncheckedIOException clientLeft) {
      throw new IOException(clientLeft);
    } catch (RuntimeException e) {
      if (response.isCommitted()) {
        throw new CutShort(e);
      }
      response.reset();
      throw e;
    } finally {
      readers.release();
    }
  }

  private void acquire() {
    if (!readers.tryAcquire()) {
      throw new Overloaded(MAX_AT_ONCE + " ranges are being read, which is the limit");
    }
  }

  private Summary summary(Result result, @Nullable Span range, Overview present) {
    Lateness lateness = service.transport().lateness();
    Lateness.Worst worst = lateness.worst();
    return new Summary(
        result,
        range == null
            ? null
            : new Summary.Range(Time.toSeconds(range.from()), Time.toSeconds(range.to())),
        present.present(),
        present.recent(),
        new Summary.Lateness(
            Time.toSeconds(worst.time()),
            service.config().nameOf(worst.service()),
            Time.toSeconds(lateness.max())));
  }

  private static ObjectNode withoutMeters(Summary summary) {
    ObjectNode fields = JsonMapper.shared().valueToTree(summary);
    ObjectNode unknown = fields.withObjectProperty("unknown");
    METERED.forEach(
        name -> unknown.put(name, "the ledger kept no history of its meters when the range began"));
    return fields.remove(METERED);
  }
}
