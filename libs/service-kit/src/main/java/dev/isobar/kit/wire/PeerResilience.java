package dev.isobar.kit.wire;

import dev.isobar.kit.host.Unavailable;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.micrometer.tagged.TaggedCircuitBreakerMetrics;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The retry, circuit breaker, time limit and bulkhead around the calls to each peer. */
final class PeerResilience {
  static final Duration TIME_LIMIT = Duration.ofSeconds(2);
  static final int CALLS_PER_PEER = 2;

  private final ScheduledExecutorService scheduler;
  private final TimeLimiter timeLimiter = TimeLimiter.of(TIME_LIMIT);
  private final RetryRegistry retries =
      RetryRegistry.of(
          RetryConfig.custom()
              .maxAttempts(2)
              .waitDuration(Duration.ofMillis(10))
              .retryExceptions(Unavailable.class, IOException.class)
              .build());

  /** A peer that answers "not now" is cheap to ask again, so only silence opens its breaker. */
  private final CircuitBreakerRegistry breakers =
      CircuitBreakerRegistry.of(
          CircuitBreakerConfig.custom()
              .recordExceptions(IOException.class, TimeoutException.class)
              .slidingWindowSize(10)
              .minimumNumberOfCalls(10)
              .failureRateThreshold(80)
              .waitDurationInOpenState(Duration.ofMillis(500))
              .permittedNumberOfCallsInHalfOpenState(2)
              .writableStackTraceEnabled(false)
              .build());

  /** A call that has timed out still holds its thread, so one hung peer could take them all. */
  private final BulkheadRegistry bulkheads =
      BulkheadRegistry.of(BulkheadConfig.custom().maxConcurrentCalls(CALLS_PER_PEER).build());

  PeerResilience(ScheduledExecutorService scheduler, MeterRegistry meters) {
    this.scheduler = scheduler;
    TaggedCircuitBreakerMetrics.ofCircuitBreakerRegistry(breakers).bindTo(meters);
  }

  <T> CompletionStage<T> around(String peer, Supplier<CompletionStage<T>> call) {
    Supplier<CompletionStage<T>> confined =
        Bulkhead.decorateCompletionStage(bulkheads.bulkhead(peer), call);
    Supplier<CompletionStage<T>> limited = timeLimiter.decorateCompletionStage(scheduler, confined);
    return retries
        .retry(peer)
        .executeCompletionStage(
            scheduler, breakers.circuitBreaker(peer).decorateCompletionStage(limited));
  }
}
