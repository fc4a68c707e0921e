package dev.isobar.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The entry point. It answers requests until its input closes or its parent ends. */
public final class Bridge {
  private static final long PARENT_CHECK_MILLIS = 250;

  private Bridge() {}

  public static void main(String[] arguments) throws IOException {
    Pipe pipe =
        new Pipe(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    // What a plugin prints must not mix with the frames.
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    endWithParent();
    Requests requests = new Requests();
    for (Pipe.Frame request = pipe.read(); request != null; request = pipe.read()) {
      pipe.write(requests.answer(request));
    }
    System.exit(0);
  }

  /** During a long request nothing reads the input, so its end would go unnoticed. */
  private static void endWithParent() {
    Optional<ProcessHandle> parent = ProcessHandle.current().parent();
    Thread watcher =
        new Thread(
            () -> {
              while (ProcessHandle.current()
                  .parent()
                  .map(ProcessHandle::pid)
                  .equals(parent.map(ProcessHandle::pid))) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PARENT_CHECK_MILLIS));
              }
              Runtime.getRuntime().halt(1);
            },
            "parent-watcher");
    watcher.setDaemon(true);
    watcher.start();
  }
}
