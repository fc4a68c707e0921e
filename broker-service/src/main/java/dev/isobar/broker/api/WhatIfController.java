package dev.isobar.broker.api;

import dev.isobar.broker.whatif.WhatIfRun;
import dev.isobar.broker.whatif.WhatIfRuns;
import dev.isobar.client.Api;
import dev.isobar.client.WhatIfRequest;
import dev.isobar.client.WhatIfResponse;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.web.Bodies;
import dev.isobar.kit.web.Conflict;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Asks what other policies would have made of past traffic. */
@RestController
@RequestMapping(Api.ROOT + "/what-if")
@Tag(name = "Policies")
final class WhatIfController {
  private static final int MAX_BYTES = 64 << 10;

  private final WhatIfRuns runs;

  WhatIfController(WhatIfRuns runs) {
    this.runs = runs;
  }

  @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
  @Operation(summary = "Compare policies on the traffic of a range, one study at a time")
  @RequestBody(
      required = true,
      content = @Content(schema = @Schema(implementation = WhatIfRequest.class)))
  @ApiResponse(
      responseCode = "202",
      description = "It has started",
      headers = @Header(name = HttpHeaders.LOCATION, schema = @Schema(type = "string")),
      content = @Content(schema = @Schema(implementation = WhatIfResponse.class)))
  void start(HttpServletRequest request, HttpServletResponse response) throws IOException {
    InvalidField.require(
        request.getQueryString() == null,
        "from",
        "and all other fields go in the body, not in the query");
    WhatIfRun run =
        runs.start(StrictJson.read(Bodies.read(request, MAX_BYTES), WhatIfRequest.class));
    response.setHeader(HttpHeaders.LOCATION, run.path());
    Bodies.write(response, HttpStatus.ACCEPTED, run.view());
  }

  @GetMapping("/{id}")
  @Operation(summary = "A what-if, with its findings once it is done")
  WhatIfResponse study(@PathVariable String id) {
    return find(id).view();
  }

  @DeleteMapping("/{id}")
  @Operation(summary = "Stop a what-if, unless it has ended")
  WhatIfResponse cancel(@PathVariable String id) {
    WhatIfRun run = find(id);
    run.cancel();
    return run.view();
  }

  @GetMapping("/{id}/report")
  @Operation(summary = "The report of a what-if, as isobar compare writes it")
  @ApiResponse(
      responseCode = "200",
      description = "OK",
      content = @Content(mediaType = MediaType.TEXT_HTML_VALUE, schema = @Schema(type = "string")))
  @ApiResponse(responseCode = "409", description = "It is not done")
  void report(@PathVariable String id, HttpServletResponse response) throws IOException {
    WhatIfRun run = find(id);
    String page =
        run.page()
            .orElseThrow(
                () ->
                    new Conflict(
                        null, "there is no report: the what-if's state is " + run.view().state()));
    response.setContentType(MediaType.TEXT_HTML_VALUE + ";charset=UTF-8");
    response.setHeader(
        "Content-Security-Policy",
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
    response.getWriter().write(page);
  }

  private WhatIfRun find(String id) {
    return runs.find(id)
        .orElseThrow(
            () ->
                new ResponseStatusException(
                    HttpStatus.NOT_FOUND,
                    "no what-if has the id '"
                        + id
                        + "'; this broker keeps its last 10, until it restarts"));
  }
}
