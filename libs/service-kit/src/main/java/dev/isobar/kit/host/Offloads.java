package dev.isobar.kit.host;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Runs a policy's slow work, a few pieces at a time. Work that overruns gives up its place even if
 * it ignores the interruption, as a read from a socket does.
 */
final class Offloads implements AutoCloseable {
  private static final int AT_ONCE = 8;
  private static final int MAX_WAITING = 1000;
  private static final int MAX_THREADS = 256;
  private static final long LIMIT_SECONDS = 2;
  private static final long IDLE_SECONDS = 10;

  private final ThreadPoolExecutor places =
      new ThreadPoolExecutor(
          AT_ONCE,
          AT_ONCE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_WAITING),
          EventLoop.daemons("offload-"));
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          0,
          MAX_THREADS,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          EventLoop.daemons("offload-worker-"));

  Offloads() {
    places.allowCoreThreadTimeOut(true);
  }

  /** Completes within the time limit, with the action that tells of the outcome. */
  <T> CompletableFuture<Runnable> run(
      Callable<T> work, Consumer<T> answered, Consumer<Exception> failed) {
    CompletableFuture<Runnable> outcome = new CompletableFuture<>();
    Runnable refused = () -> failed.accept(new Overloaded("too much slow work is waiting"));
    try {
      places.execute(
          () -> {
            try {
              if (!outcome.isDone()) {
                await(workers.submit(() -> outcome.complete(attempt(work, answered, failed))));
              }
            } catch (RejectedExecutionException e) {
              outcome.complete(refused);
            }
          });
    } catch (RejectedExecutionException e) {
      outcome.complete(refused);
    }
    return outcome.completeOnTimeout(
        () -> failed.accept(new TimeoutException("no answer in " + LIMIT_SECONDS + " s")),
        LIMIT_SECONDS,
        TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    places.shutdownNow();
    workers.shutdownNow();
  }

  private static void await(Future<?> working) {
    try {
      working.get(LIMIT_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      working.cancel(true);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private static <T> Runnable attempt(
      Callable<T> work, Consumer<T> answered, Consumer<Exception> failed) {
    try {
      T answer = work.call();
      return () -> answered.accept(answer);
    } catch (Exception e) {
      return () -> failed.accept(e);
    }
  }
}
