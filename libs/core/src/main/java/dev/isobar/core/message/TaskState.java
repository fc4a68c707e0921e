package dev.isobar.core.message;

import org.jspecify.annotations.Nullable;

/**
 * The state of a job's real code.
 *
 * @param snapshot its stack and variables, while it is between two nodes
 * @param result what it returned, once it has
 */
public record TaskState(@Nullable String snapshot, @Nullable String result) {
  public static final TaskState NONE = new TaskState(null, null);
}
