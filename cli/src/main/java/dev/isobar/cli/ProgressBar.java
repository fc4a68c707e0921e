package dev.isobar.cli;

import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.simulator.run.RunProgress;
import java.io.PrintWriter;
import java.util.Locale;

/** A bar on standard error, drawn only on a terminal and only for work that takes a while. */
public final class ProgressBar implements ProgressListener, AutoCloseable {
  /** Set by the start script, since Java cannot tell whether standard error is a terminal. */
  private static final String TERMINAL_PROPERTY = "isobar.terminal";

  private static final int WIDTH = 30;
  private static final long QUIET_NANOS = 400_000_000;
  private static final long REDRAW_NANOS = 100_000_000;

  private final PrintWriter err;
  private final boolean terminal = Boolean.getBoolean(TERMINAL_PROPERTY);
  private long nextDraw = System.nanoTime() + QUIET_NANOS;
  private int drawnLength;

  public ProgressBar(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void onProgress(RunProgress progress) {
    if (progress instanceof RunProgress.Resumed) {
      err.println(progress.text());
    } else if (due()) {
      show(progress.share(), progress.text());
    }
  }

  /** Whether {@link #show} would draw now. */
  public synchronized boolean due() {
    return terminal && System.nanoTime() - nextDraw >= 0;
  }

  /** Shows a share from 0 to 1, or only the label if the share is negative. Any thread may call. */
  public synchronized void show(double share, String label) {
    if (!due()) {
      return;
    }
    nextDraw = System.nanoTime() + REDRAW_NANOS;
    int filled = (int) (Math.min(1, share) * WIDTH);
    draw(
        share < 0
            ? label
            : String.format(
                Locale.ROOT,
                "[%s%s] %3.0f%%  %s",
                "#".repeat(filled),
                "-".repeat(WIDTH - filled),
                100 * Math.min(1, share),
                label));
  }

  @Override
  public synchronized void close() {
    if (drawnLength > 0) {
      draw("");
    }
  }

  private void draw(String line) {
    err.print(line + " ".repeat(Math.max(0, drawnLength - line.length())) + "\r");
    err.flush();
    drawnLength = line.length();
  }
}
