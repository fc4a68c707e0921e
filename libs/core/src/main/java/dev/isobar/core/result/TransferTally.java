package dev.isobar.core.result;

import dev.isobar.core.message.Transfers;
import org.jspecify.annotations.Nullable;

/** Totals of the ended jobs that waited for data. */
public final class TransferTally {
  /** The form that a ledger stores. */
  public record Saved(TimeHistogram.Saved times, double megabytes) {}

  private final TimeHistogram times = new TimeHistogram();
  private double megabytes;

  void add(@Nullable Transfers job) {
    if (job != null && job.any()) {
      times.add(job.time());
      megabytes += job.megabytes();
    }
  }

  void addSaved(@Nullable Saved saved) {
    if (saved != null) {
      times.add(saved.times());
      megabytes += saved.megabytes();
    }
  }

  Saved save() {
    return new Saved(times.save(), megabytes);
  }

  Result.Transfers result() {
    return new Result.Transfers(times.count(), megabytes, times.distribution());
  }
}
