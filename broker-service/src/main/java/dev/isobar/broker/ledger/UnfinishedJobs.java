package dev.isobar.broker.ledger;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import java.util.List;
import java.util.function.Consumer;

/** Reads every unfinished job, the backlog included, without holding them all in memory. */
record UnfinishedJobs(Session session, JobRows rows) {
  /** As the index {@code jobs_by_state} spells its key. */
  private static final String PAGE =
      JobRows.SELECT
          + "WHERE state = ? AND kind = ? AND serial + 0 > ? ORDER BY serial + 0 LIMIT 1000";

  /** The action may end a job or give it an earlier state, and will not be shown it again. */
  void forEachPage(Consumer<List<JobStatus>> action) {
    for (JobState state : JobState.values()) {
      if (!state.isEnd()) {
        for (JobKind kind : JobKind.values()) {
          forEachPage(state, kind, action);
        }
      }
    }
  }

  private void forEachPage(JobState state, JobKind kind, Consumer<List<JobStatus>> action) {
    long after = 0;
    while (true) {
      List<JobStatus> page = session.query(PAGE, rows::status, state.name(), kind.name(), after);
      if (page.isEmpty()) {
        return;
      }
      action.accept(page);
      after = page.get(page.size() - 1).stamp().serial();
    }
  }
}
