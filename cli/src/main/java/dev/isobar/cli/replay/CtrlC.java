package dev.isobar.cli.replay;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into an interruption, and lets the interrupted thread report and tidy up. */
final class CtrlC implements AutoCloseable {
  private static final long TIMEOUT_SECONDS = 8;

  private final Thread worker = Thread.currentThread();
  private final CountDownLatch done = new CountDownLatch(1);
  private final Thread hook = new Thread(this::interrupt);

  void interruptsThisThread() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    done.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook is running, and has just been let go.
    }
  }

  private void interrupt() {
    worker.interrupt();
    try {
      if (!done.await(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        System.err.println("isobar: gave up waiting for the broker");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
