package dev.isobar.broker.api;

import dev.isobar.broker.BrokerService;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.client.Api;
import dev.isobar.client.HangUpRequest;
import dev.isobar.client.JobResponse;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.kit.web.Bodies;
import dev.isobar.kit.web.Conflict;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Hangs up calls and renews their leases. Both are POSTs, which every SIP proxy can send. */
@RestController
@RequestMapping(Api.ROOT + "/jobs/{id}")
@Tag(name = "Jobs")
final class CallsController {
  private static final int MAX_BODY_BYTES = 1024;

  private final BrokerService service;

  CallsController(BrokerService service) {
    this.service = service;
  }

  @PostMapping("/hangup")
  @Operation(summary = "Hang up a call")
  @RequestBody(content = @Content(schema = @Schema(implementation = HangUpRequest.class)))
  @ApiResponse(
      responseCode = "200",
      description = "It has completed, now or earlier",
      content = @Content(schema = @Schema(implementation = JobResponse.class)))
  @ApiResponse(responseCode = "409", description = "It is no call, or has ended in another way")
  void hangUp(@PathVariable String id, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    HangUpRequest body = StrictJson.read(bodyOrEmptyObject(request), HangUpRequest.class);
    double ago = Objects.requireNonNullElse(body.ago(), 0.0);
    InvalidField.requireBetween("ago", ago, 0, Time.toSeconds(Time.LIMIT));
    StoredJob call = JobIds.find(id, known -> service.current().hangUp(known, Time.ofSeconds(ago)));
    if (call.status().job().kind() != JobKind.VOIP) {
      throw new Conflict(null, "only a call can be hung up; cancel a batch job with DELETE");
    }
    if (call.status().state() != JobState.COMPLETED) {
      throw JobResponses.alreadyEnded(call);
    }
    answer(call, response);
  }

  @PostMapping("/renew")
  @Operation(summary = "Start the lease of a call with no duration again")
  @ApiResponse(
      responseCode = "200",
      description = "Its lease counts from now, or from its start if that is still to come",
      content = @Content(schema = @Schema(implementation = JobResponse.class)))
  @ApiResponse(
      responseCode = "409",
      description = "It has no lease, has ended, or is on a cloud whose budget is spent")
  void renew(@PathVariable String id, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!StrictJson.read(bodyOrEmptyObject(request), Map.class).isEmpty()) {
      throw new BadInput(
          "a renewal takes no field: the lease is the one that the call was sent with");
    }
    StoredJob call = JobIds.find(id, known -> service.current().renew(known));
    JobStatus status = call.status();
    if (status.state().isEnd()) {
      throw JobResponses.alreadyEnded(call);
    }
    if (!status.job().openEnded()) {
      throw new Conflict(null, "the job has a duration, and so no lease");
    }
    answer(call, response);
  }

  /** Some clients can only POST with a body, and some only without one. */
  private static byte[] bodyOrEmptyObject(HttpServletRequest request) throws IOException {
    byte[] body = Bodies.read(request, MAX_BODY_BYTES);
    return new String(body, StandardCharsets.UTF_8).isBlank() ? new byte[] {'{', '}'} : body;
  }

  private void answer(StoredJob call, HttpServletResponse response) throws IOException {
    Bodies.write(response, HttpStatus.OK, JobResponses.of(call, service.places()));
  }
}
