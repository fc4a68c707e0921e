package dev.isobar.core.model;

/** The part of a run that is measured, from {@code from} up to but not including {@code to}. */
public record Span(long from, long to) {
  /** From 0 until the last job ends. */
  public static final Span WHOLE_RUN = new Span(0, Time.NEVER);

  public Span {
    InvalidField.requireTime("from", from);
    InvalidField.require(to > from, "to", "must be later than from");
  }

  public boolean contains(long time) {
    return time >= from && time < to;
  }

  public long clamp(long time) {
    return Math.max(from, Math.min(to, time));
  }
}
