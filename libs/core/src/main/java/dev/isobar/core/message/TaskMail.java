package dev.isobar.core.message;

/**
 * Between two tasks, named by their jobs' ids. The broker passes it to wherever the receiver runs,
 * and drops it while that one queues or moves; the sender repeats a letter until it has a receipt.
 */
public record TaskMail(Kind kind, String from, String to, long sequence, String text)
    implements Message {
  /** What the mail is. */
  public enum Kind {
    LETTER,
    /** The letters up to {@code sequence} have arrived. */
    RECEIPT,
    /** From the broker: the job in {@code from} has ended or was never submitted. */
    NO_SUCH_TASK
  }
}
