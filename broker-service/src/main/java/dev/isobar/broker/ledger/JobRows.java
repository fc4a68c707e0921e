package dev.isobar.broker.ledger;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** How a job is laid out in the table {@code jobs}. */
final class JobRows {
  /** A count that is newer than a row, such as that of GPUs, is 0 in it. */
  static final JsonMapper JSON =
      JsonMapper.builder().disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES).build();

  /** Sets a builder's fields, which are named as the options are. */
  private static final ObjectReader OPTIONS =
      JSON.rebuild()
          .changeDefaultVisibility(visible -> visible.withFieldVisibility(Visibility.ANY))
          .build()
          .readerFor(JobOptions.Builder.class);

  /** About 2,000 steps. A job that moves more often keeps its first steps and its last. */
  private static final int MAX_HISTORY = 64_000;

  private static final String FIXED =
      "serial, id, kind, arrival, duration, cores, origin, estimate, patience, job_group, options, home";
  private static final String CHANGING =
      "state, holder, site, attempt, move, progress, changed_at, reason, closed_at";

  private static final String ALL = CHANGING + ", " + FIXED + ", history";

  static final String SELECT = "SELECT " + ALL + " FROM jobs ";
  static final String BY_ID = SELECT + "WHERE id = ?";
  static final String INSERT =
      "INSERT INTO jobs (" + ALL + ") VALUES (" + ALL.replaceAll("\\w+", "?") + ")";
  static final String MOVE_HOME = "UPDATE jobs SET home = ? WHERE serial = ?";
  static final String UPDATE =
      "UPDATE jobs SET "
          + CHANGING.replace(",", " = ?,")
          + " = ?, history = history || CASE WHEN length(history) < ? THEN ? ELSE '' END WHERE serial = ?";

  private final Places places;

  JobRows(Places places) {
    this.places = places;
  }

  @Nullable Object[] insertion(JobStatus inMemory, @Nullable Long closedAt, String steps) {
    JobStatus status = inMemory.withPlaces(places::id);
    Job job = status.job();
    return changingAnd(
        status,
        closedAt,
        status.stamp().serial(),
        job.id(),
        job.kind().name(),
        job.arrival(),
        job.duration(),
        job.cores(),
        job.origin(),
        job.estimate(),
        job.patience(),
        job.group(),
        unlessUsual(job.options(), JobOptions.NONE),
        status.home(),
        steps);
  }

  @Nullable Object[] update(JobStatus inMemory, @Nullable Long closedAt, String steps) {
    JobStatus status = inMemory.withPlaces(places::id);
    int longestHistory = closedAt == null ? MAX_HISTORY : Integer.MAX_VALUE;
    return changingAnd(status, closedAt, longestHistory, steps, status.stamp().serial());
  }

  /**
   * The values of the {@link #CHANGING} columns, with which both statements start, and the rest.
   */
  private static @Nullable Object[] changingAnd(
      JobStatus status, @Nullable Long closedAt, @Nullable Object... rest) {
    @Nullable Object[] changing = {
      status.state().name(),
      status.holder().name(),
      status.site(),
      status.stamp().attempt(),
      status.stamp().move(),
      unlessUsual(status.progress(), Progress.NONE),
      status.changedAt(),
      // A task's failure may quote anything, and PostgreSQL stores no NUL.
      status.reason() == null ? null : status.reason().replace('\0', ' '),
      closedAt
    };
    @Nullable Object[] values = Arrays.copyOf(changing, changing.length + rest.length);
    System.arraycopy(rest, 0, values, changing.length, rest.length);
    return values;
  }

  String line(Step step) {
    return JSON.writeValueAsString(step.withPlaces(places::id)) + "\n";
  }

  JobStatus status(ResultSet row) throws SQLException {
    return places.inMemory(stored(row));
  }

  private static JobStatus stored(ResultSet row) throws SQLException {
    String options = row.getString("options");
    String progress = row.getString("progress");
    Job job =
        new Job(
            row.getString("id"),
            JobKind.valueOf(row.getString("kind")),
            row.getLong("arrival"),
            row.getLong("duration"),
            row.getLong("cores"),
            row.getInt("origin"),
            row.getLong("estimate"),
            row.getLong("patience"),
            row.getString("job_group"),
            options == null ? JobOptions.NONE : optionsOf(options));
    return new JobStatus(
        job,
        row.getInt("home"),
        new FencingToken(row.getLong("serial"), row.getInt("attempt"), row.getInt("move")),
        JobState.valueOf(row.getString("state")),
        Holder.valueOf(row.getString("holder")),
        row.getInt("site"),
        progress == null ? Progress.NONE : JSON.readValue(progress, Progress.class),
        row.getLong("changed_at"),
        row.getString("reason"));
  }

  /** An option that is newer than the row has its default. */
  static JobOptions optionsOf(String stored) {
    return OPTIONS
        .withValueToUpdate(JobOptions.builder())
        .<JobOptions.Builder>readValue(stored)
        .build();
  }

  StoredJob withHistory(ResultSet row) throws SQLException {
    return new StoredJob(
        status(row),
        row.getString("history")
            .lines()
            .map(line -> JSON.readValue(line, Step.class).withPlaces(places::index))
            .toList());
  }

  private static @Nullable String unlessUsual(Object value, Object usual) {
    return value.equals(usual) ? null : JSON.writeValueAsString(value);
  }
}
