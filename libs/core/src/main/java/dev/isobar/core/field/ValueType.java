package dev.isobar.core.field;

/** The kinds of value that a job field has. Each notation writes each of them in one way. */
public enum ValueType {
  /** A {@code String}. */
  TEXT,
  /** A {@code String} that is one of the field's choices. */
  CHOICE,
  /** A {@code Double}. */
  NUMBER,
  /** A {@code Double} of seconds. */
  SECONDS,
  /** A {@code Boolean}. */
  FLAG,
  /** A {@code List<String>}. */
  WORDS,
  /** A {@code Map<String, Double>} whose keys are job ids. */
  NUMBER_BY_JOB,
  /** The same, which may also be written as the ids alone, each with the number 0. */
  JOBS,
  /** A {@code JobOptions.TaskCall}. */
  TASK
}
