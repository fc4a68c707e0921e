package dev.isobar.study;

import dev.isobar.simulator.run.Interruption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs independent simulations side by side. What comes back never depends on the timing. */
public final class ParallelRuns {
  private ParallelRuns() {}

  /** One for each core. */
  public static int allThreads() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** What {@link #each} makes, as a list. */
  public static <T, R> List<R> map(List<T> inputs, Function<? super T, ? extends R> run) {
    List<R> outputs = new ArrayList<>();
    ParallelRuns.<T, R>each(inputs, run, outputs::add);
    return outputs;
  }

  /**
   * Applies {@code run} to each input, on one thread a core. The calling thread takes the outputs
   * in the inputs' order, and none is kept. If any run throws, the first of them in that order is
   * thrown here, those under way are interrupted, and the rest never begin. An interrupt of the
   * calling thread ends them likewise, and throws {@link CancellationException}.
   */
  public static <T, R> void each(
      List<T> inputs, Function<? super T, ? extends R> run, Consumer<? super R> take) {
    each(allThreads(), inputs, run, take);
  }

  /** The same, on at most this many threads. */
  public static <T, R> void each(
      int threadLimit,
      List<T> inputs,
      Function<? super T, ? extends R> run,
      Consumer<? super R> take) {
    ExecutorService threads = Executors.newFixedThreadPool(threadLimit, ParallelRuns::thread);
    try {
      Queue<Future<R>> pending = new ArrayDeque<>();
      for (T input : inputs) {
        pending.add(threads.submit(() -> run.apply(input)));
      }
      while (!pending.isEmpty()) {
        Interruption.check();
        take.accept(pending.remove().get());
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } finally {
      threads.shutdownNow();
    }
  }

  private static Thread thread(Runnable work) {
    Thread thread = new Thread(work, "simulation");
    thread.setDaemon(true);
    return thread;
  }
}
