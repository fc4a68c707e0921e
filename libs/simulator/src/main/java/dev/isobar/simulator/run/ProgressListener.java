package dev.isobar.simulator.run;

/** Is called on the thread that started the work. What it throws ends the work. */
@FunctionalInterface
public interface ProgressListener {
  ProgressListener NONE = progress -> {};

  void onProgress(RunProgress progress);
}
