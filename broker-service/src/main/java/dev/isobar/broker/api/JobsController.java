package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.broker.ActiveBroker;
import dev.isobar.broker.Admission;
import dev.isobar.broker.BrokerService;
import dev.isobar.broker.Submission;
import dev.isobar.broker.ledger.JobQuery;
import dev.isobar.broker.ledger.LedgerReader;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.client.Api;
import dev.isobar.client.BatchRequest;
import dev.isobar.client.JobPage;
import dev.isobar.client.JobRequest;
import dev.isobar.client.JobResponse;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.TimeText;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.web.Bodies;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriUtils;

/** Submits, shows, lists and cancels jobs. */
@RestController
@RequestMapping(Api.ROOT + "/jobs")
@Tag(name = "Jobs")
final class JobsController {
  static final int MAX_JOB_BYTES = 256 << 10;
  static final int MAX_BATCH_BYTES = 8 << 20;
  static final String WAIT = "wait";
  private static final int MAX_PER_PAGE = 1000;

  /** Each holds up to ten thousand jobs in memory, from its body to its answer. */
  private static final int MAX_BATCHES_AT_ONCE = 4;

  record BatchResponse(List<JobResponse> jobs) {}

  enum Order {
    OLDEST,
    NEWEST
  }

  private final BrokerService service;
  private final FederationConfig config;
  private final Semaphore batches = new Semaphore(MAX_BATCHES_AT_ONCE, true);

  JobsController(BrokerService service) {
    this.service = service;
    this.config = service.config();
  }

  @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
  @Operation(summary = "Submit a job")
  @Parameter(
      name = WAIT,
      in = ParameterIn.QUERY,
      description = "Answer once it has started or ended, or after this wall time: 2s, up to 30s",
      schema = @Schema(type = "string"))
  @RequestBody(
      required = true,
      content = @Content(schema = @Schema(implementation = JobRequest.class)))
  @ApiResponse(
      responseCode = "202",
      description = "It is on disk",
      headers = @Header(name = HttpHeaders.LOCATION, schema = @Schema(type = "string")),
      content = @Content(schema = @Schema(implementation = JobResponse.class)))
  @ApiResponse(
      responseCode = "200",
      description = "The same job was sent before",
      content = @Content(schema = @Schema(implementation = JobResponse.class)))
  @ApiResponse(responseCode = "409", description = "The id belongs to another job")
  void submit(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Submission submission =
        submission(StrictJson.read(Bodies.read(request, MAX_JOB_BYTES), JobRequest.class));
    String wait = request.getParameter(WAIT);
    if (wait == null) {
      Admission.Receipt receipt = service.current().submit(List.of(submission)).get(0);
      answerSubmission(receipt.job(), receipt.fresh(), response);
      return;
    }
    Duration limit = Duration.of(TimeText.parse(WAIT, wait), ChronoUnit.MICROS);
    InvalidField.require(
        limit.compareTo(Api.MAX_WAIT) <= 0,
        WAIT,
        "must be at most " + Api.MAX_WAIT.toSeconds() + "s");
    ActiveBroker.Awaited awaited = service.current().submitAndWait(submission, limit);
    LateAnswer.when(
        awaited.job(), request, (job, answer) -> answerSubmission(job, awaited.fresh(), answer));
  }

  private void answerSubmission(StoredJob job, boolean fresh, HttpServletResponse response)
      throws IOException {
    String id = UriUtils.encode(job.status().job().id(), UTF_8);
    response.setHeader(HttpHeaders.LOCATION, Api.ROOT + "/jobs/" + id);
    Bodies.write(response, fresh ? HttpStatus.ACCEPTED : HttpStatus.OK, view(job));
  }

  /** A graceful shutdown waits for every request. */
  @EventListener(ContextClosedEvent.class)
  void endWaits() {
    service.running().ifPresent(ActiveBroker::endWaits);
  }

  @PostMapping(path = "/batch", consumes = MediaType.APPLICATION_JSON_VALUE)
  @Operation(summary = "Submit up to 10,000 jobs, all or none")
  @RequestBody(
      required = true,
      content = @Content(schema = @Schema(implementation = BatchRequest.class)))
  @ApiResponse(
      responseCode = "202",
      description = "All are on disk",
      content = @Content(schema = @Schema(implementation = BatchResponse.class)))
  @ApiResponse(responseCode = "409", description = "An id belongs to another job")
  void submitBatch(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    if (!batches.tryAcquire(1, TimeUnit.SECONDS)) {
      throw new Overloaded("too many batches are being sent at once");
    }
    try {
      List<Submission> submissions =
          submissions(StrictJson.read(Bodies.read(request, MAX_BATCH_BYTES), BatchRequest.class));
      List<JobResponse> jobs =
          service.current().submit(submissions).stream()
              .map(receipt -> view(receipt.job()))
              .toList();
      Bodies.write(response, HttpStatus.ACCEPTED, new BatchResponse(jobs));
    } finally {
      batches.release();
    }
  }

  @GetMapping("/{id}")
  @Operation(summary = "A job and its history")
  JobResponse job(@PathVariable String id) {
    return view(JobIds.find(id, known -> service.reader().job(known)));
  }

  @DeleteMapping("/{id}")
  @Operation(summary = "Cancel a job")
  @ApiResponse(responseCode = "200", description = "It is cancelled")
  @ApiResponse(responseCode = "409", description = "It has ended in another way")
  JobResponse cancel(@PathVariable String id) {
    StoredJob job = JobIds.find(id, known -> service.current().cancel(known));
    if (job.status().state() != JobState.CANCELLED) {
      throw JobResponses.alreadyEnded(job);
    }
    return view(job);
  }

  @GetMapping
  @Operation(summary = "List jobs, a page at a time")
  JobPage list(
      @Parameter(description = "Only jobs in this state") @RequestParam(defaultValue = "")
          String state,
      @Parameter(description = "Only jobs at this site or external cloud")
          @RequestParam(defaultValue = "")
          String site,
      @Parameter(description = "Only jobs of this kind") @RequestParam(defaultValue = "")
          String kind,
      @Parameter(description = "Only ids that start with this") @RequestParam(defaultValue = "")
          String prefix,
      @Parameter(description = "By submission; oldest first unless stated")
          @RequestParam(defaultValue = "oldest")
          String order,
      @Parameter(description = "The next of the page before") @RequestParam(required = false)
          @Nullable Long after,
      @Parameter(
              description = "A page of very large jobs ends sooner",
              schema =
                  @Schema(
                      type = "integer",
                      minimum = "1",
                      maximum = "" + MAX_PER_PAGE,
                      defaultValue = "100"))
          @RequestParam(defaultValue = "100")
          int limit,
      HttpServletRequest request) {
    Queries.requireKnown(
        request, List.of("state", "site", "kind", "prefix", "order", "after", "limit"));
    InvalidField.requireBetween("limit", limit, 1, MAX_PER_PAGE);
    InvalidField.require(
        after == null || after >= 0, "after", "must be the next of an earlier page");
    JobQuery query =
        new JobQuery(
            state.isEmpty() ? null : Labels.parse(JobState.class, "state", state),
            site.isEmpty() ? null : place(site),
            kind.isEmpty() ? null : Labels.parse(JobKind.class, "kind", kind),
            prefix.isEmpty() ? null : StrictJson.requireStorable("prefix", prefix),
            after,
            Labels.parse(Order.class, "order", order) == Order.NEWEST,
            limit);
    LedgerReader.Page page = service.reader().jobs(query);
    return new JobPage(
        page.jobs().stream().map(this::view).toList(),
        page.next() == null ? null : page.next().toString());
  }

  private List<Submission> submissions(BatchRequest batch) {
    if (batch.jobs() == null) {
      throw new InvalidField("jobs", "is required");
    }
    List<Submission> submissions = new ArrayList<>(batch.jobs().size());
    for (JobRequest job : batch.jobs()) {
      try {
        submissions.add(submission(job));
      } catch (InvalidField e) {
        throw new InvalidField("jobs[" + submissions.size() + "]." + e.field(), e.problem());
      }
    }
    return submissions;
  }

  private Submission submission(JobRequest request) {
    String id = request.id();
    if (id != null) {
      JobIds.check(id);
    }
    Job job =
        request.toJob(
            id == null ? JobIds.generate() : id,
            name -> config.site(JobFields.ORIGIN.name(), name));
    return new Submission(job, id != null);
  }

  /** A site or an external cloud, which may have been removed. */
  private int place(String name) {
    int place = service.places().indexOf(name);
    return place >= 0 ? place : config.site("site", name);
  }

  private JobResponse view(StoredJob job) {
    return JobResponses.of(job, service.places());
  }
}
