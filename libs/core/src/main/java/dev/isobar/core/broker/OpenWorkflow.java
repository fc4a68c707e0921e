package dev.isobar.core.broker;

import dev.isobar.core.model.Workflow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workflow that has jobs which have not ended, or not arrived yet. */
final class OpenWorkflow {
  final String name;

  /** When its first job arrived. */
  long since;

  /** Its jobs so far, while others that may name them are still to come. */
  final List<String> keptIds = new ArrayList<>();

  private int unfinished;
  private int toCome;

  OpenWorkflow(String name, long since) {
    this.name = name;
    this.since = since;
  }

  void submitted(@Nullable Workflow stated) {
    unfinished++;
    if (stated != null && stated.size() != Workflow.AS_SUBMITTED) {
      toCome = (toCome == 0 ? stated.size() : toCome) - 1;
    }
  }

  boolean expectsMore() {
    return toCome > 0;
  }

  /** Counts the end of one of its jobs, and returns whether that was the last. */
  boolean jobEnded() {
    return --unfinished == 0 && toCome == 0;
  }
}
