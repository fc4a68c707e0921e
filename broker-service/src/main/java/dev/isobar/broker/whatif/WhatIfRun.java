package dev.isobar.broker.whatif;

import static java.util.Objects.requireNonNull;

import dev.isobar.client.Api;
import dev.isobar.client.WhatIfResponse;
import dev.isobar.client.WhatIfResponse.State;
import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.kit.host.EventLoop;
import dev.isobar.kit.host.Unavailable;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A what-if on its own thread, and then its outcome. */
public final class WhatIfRun {
  private static final Logger LOG = LoggerFactory.getLogger(WhatIfRun.class);
  private static final long TIME_LIMIT_SECONDS = 120;

  private record Done(WhatIfResponse.Answer answer, String page) {}

  private final String id = UUID.randomUUID().toString();
  private final Span range;
  private final CompletableFuture<Done> outcome = new CompletableFuture<>();
  private volatile double progress;

  WhatIfRun(Span range) {
    this.range = range;
  }

  public String id() {
    return id;
  }

  public String path() {
    return Api.ROOT + "/what-if/" + id;
  }

  public WhatIfResponse view() {
    if (!outcome.isDone()) {
      return view(State.RUNNING, null, null);
    }
    try {
      return view(State.DONE, null, outcome.join().answer());
    } catch (CancellationException e) {
      return view(State.CANCELLED, null, null);
    } catch (CompletionException e) {
      return view(State.FAILED, reason(requireNonNull(e.getCause())), null);
    }
  }

  /** Empty unless it is done. */
  public Optional<String> page() {
    return outcome.isDone() && !outcome.isCompletedExceptionally()
        ? Optional.of(outcome.join().page())
        : Optional.empty();
  }

  /** Stops it, unless it has ended. */
  public void cancel() {
    outcome.cancel(false);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void start(WhatIf question) {
    Thread thread = EventLoop.daemons("what-if-").newThread(() -> run(question));
    thread.start();
    outcome
        .orTimeout(TIME_LIMIT_SECONDS, TimeUnit.SECONDS)
        .whenComplete((done, failure) -> thread.interrupt());
  }

  boolean running() {
    return !outcome.isDone();
  }

  private void run(WhatIf question) {
    try {
      WhatIfFindings findings = question.run(step -> progress = step.share());
      outcome.complete(new Done(findings.answer(path() + "/report"), findings.page()));
    } catch (RuntimeException | Error e) {
      if (outcome.completeExceptionally(e) && !isExpected(e)) {
        LOG.error("a what-if failed", e);
      }
    }
  }

  private WhatIfResponse view(
      State state, @Nullable String error, WhatIfResponse.@Nullable Answer answer) {
    return new WhatIfResponse(
        id,
        Labels.of(state),
        progress,
        Time.toSeconds(range.from()),
        Time.toSeconds(range.to()),
        error,
        answer);
  }

  private static boolean isExpected(Throwable failure) {
    return failure instanceof BadInput
        || failure instanceof PolicyFailure
        || failure instanceof Unavailable;
  }

  private static String reason(Throwable failure) {
    if (failure instanceof TimeoutException) {
      return "it took over "
          + TIME_LIMIT_SECONDS
          + " s: ask for a shorter range, or fewer policies or seeds";
    }
    return isExpected(failure)
        ? WhatIf.withoutOptions(String.valueOf(failure.getMessage()))
        : "the broker failed; see its log";
  }
}
