package dev.isobar.broker.ledger;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import java.util.Collection;
import java.util.Map;

/**
 * What the unfinished jobs weigh on memory, besides the batch jobs that the window bounds.
 *
 * @param bulk estimated bytes of long {@code requires}, {@code talksTo}, {@code after} and task
 *     arguments
 */
public record Unfinished(long calls, long bulk) {
  public static final Unfinished NONE = new Unfinished(0, 0);

  private static final int BYTES_PER_ENTRY = 64;

  /** Any job may carry this much, so that a full backlog of ordinary jobs counts as nothing. */
  private static final int FREE_BYTES = 512;

  public Unfinished plus(Job job, int sign) {
    long itsCalls = job.kind() == JobKind.VOIP ? 1 : 0;
    return new Unfinished(calls + sign * itsCalls, bulk + sign * bulkOf(job.options()));
  }

  static long bulkOf(JobOptions options) {
    long bytes =
        bytesOf(options.requires())
            + bytesOf(options.talksTo().keySet())
            + bytesOf(options.after().keySet());
    if (options.task() != null) {
      Map<String, String> arguments = options.task().arguments();
      bytes += bytesOf(arguments.keySet()) + bytesOf(arguments.values());
    }
    return Math.max(0, bytes - FREE_BYTES);
  }

  private static long bytesOf(Collection<String> texts) {
    long bytes = 0;
    for (String text : texts) {
      bytes += BYTES_PER_ENTRY + text.length();
    }
    return bytes;
  }
}
