package dev.isobar.core.result;

/** The plain totals over ended jobs. The names are part of the stored format. */
enum Sum {
  CALLS,
  CALLS_STARTED,
  CALLS_QUEUED,
  CALLS_CUT_OFF,
  CALLS_EXPIRED,
  /** Started, and not part of the next two. */
  CALLS_UNRATED,
  RATING,
  MOS,
  BATCH,
  BATCH_COMPLETED,
  BATCH_QUEUED,
  SLOWDOWN,
  COST,
  MIGRATIONS,
  DEADLINES,
  DEADLINES_MISSED,
  EXTERNAL_JOBS,
  EXTERNAL_JOULES,
  EXTERNAL_CARBON,
  EXTERNAL_COST,

  // What jobs asked for, times their seconds. Rejected jobs are left out.
  WORK,
  CALL_SECONDS,
  CALL_WORK,
  CALL_MEMORY,
  CALL_BANDWIDTH,
  BATCH_MEMORY,
  BATCH_BANDWIDTH,
  BATCH_GPUS,

  DONE_WORK,
  LOST_WORK,
  LEFT_JOBS,
  LEFT_WORK,
  OVERDUE_JOBS,
  OVERDUE_WORK,

  // Of batch jobs alone. Unserved is what was lost or is overdue.
  BATCH_DONE_JOBS,
  BATCH_DONE_WORK,
  BATCH_UNSERVED_JOBS,
  BATCH_UNSERVED_WORK,

  /** What the sites ran for completed jobs, measured or not. */
  USEFUL_WORK,
  /** The most that {@link #USEFUL_WORK} can be off, since times are whole microseconds. */
  USEFUL_WORK_ROUNDING
}
