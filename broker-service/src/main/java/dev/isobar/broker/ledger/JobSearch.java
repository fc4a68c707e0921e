package dev.isobar.broker.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the jobs of one page without scanning the ledger.
 *
 * <p>The indexes hold a run of serials for each state and kind, and for each of those at each site.
 * Any filter is a union of at most 18 runs, so a page costs the same however rare its jobs are. A
 * prefix that the nearest jobs do not satisfy costs a look at each job that has it.
 */
final class JobSearch {
  /**
   * How many jobs are tried for a prefix before the index of ids is. A few of the largest pages.
   */
  static final int NEAREST = 3000;

  private static final String WITH_PREFIX = " FROM jobs WHERE id BETWEEN ? AND ?";

  /** Sorts after the rest of any id. */
  private static final String LAST_TEXT =
      Character.toString(Character.MAX_CODE_POINT).repeat(Job.MAX_TEXT_LENGTH);

  private final Session session;
  private final JobQuery query;

  // The search looks only at the serials between these two, and at neither of them.
  private final long above;
  private final long below;

  private JobSearch(Session session, JobQuery query, long above, long below) {
    this.session = session;
    this.query = query;
    this.above = above;
    this.below = below;
  }

  static JobSearch of(Session session, JobQuery query) {
    return query.newestFirst()
        ? new JobSearch(session, query, 0, requireNonNullElse(query.after(), Long.MAX_VALUE))
        : new JobSearch(session, query, requireNonNullElse(query.after(), 0L), Long.MAX_VALUE);
  }

  /** The serials of the first jobs that match, in the query's order. */
  List<Long> first(int count) {
    String prefix = query.idPrefix();
    if (prefix == null) {
      return session.query(filtered(count), row -> row.getLong(1));
    }
    return nearest(prefix, count)
        .or(() -> narrowedTo(prefix).nearest(prefix, count))
        .orElseGet(() -> byId(prefix, count));
  }

  /** Reads those of these jobs that still match, since one may have changed meanwhile. */
  <T> List<T> read(String select, List<Long> serials, Session.Row<T> reader) {
    if (serials.isEmpty()) {
      return List.of();
    }
    String listed = serials.stream().map(Object::toString).collect(Collectors.joining(","));
    return session.query(
        among(select + "WHERE serial IN (" + listed + ")", "*") + by("serial"), reader);
  }

  /** The statement for the first serials that pass every filter but the prefix. */
  private String filtered(int count) {
    if (query.state() == null && query.kind() == null && query.site() == null) {
      return run("serial", "", count);
    }
    List<String> runs = new ArrayList<>();
    for (JobState state : oneOrAll(query.state(), JobState.values())) {
      for (JobKind kind : oneOrAll(query.kind(), JobKind.values())) {
        // As the schema spells the key of each index, and the condition of the second.
        String run =
            query.site() == null
                ? run("serial + 0", conditions(state, kind), count)
                : run("serial * 1", conditions(state, kind) + " AND site >= 0", count);
        runs.add("SELECT serial FROM (" + run + ") run");
      }
    }
    return String.join(" UNION ALL ", runs) + by("serial") + " LIMIT " + count;
  }

  private String run(String key, String conditions, int count) {
    return "SELECT serial FROM jobs WHERE "
        + inRange(key)
        + conditions
        + by(key)
        + " LIMIT "
        + count;
  }

  /** Empty if the nearest jobs that pass the other filters are not enough to tell. */
  private Optional<List<Long>> nearest(String prefix, int count) {
    List<Map.Entry<Long, String>> tried =
        session.query(
            "SELECT serial, id FROM jobs WHERE serial IN ("
                + filtered(NEAREST)
                + ")"
                + by("serial"),
            row -> Map.entry(row.getLong(1), row.getString(2)));
    List<Long> found =
        tried.stream()
            .filter(job -> job.getValue().startsWith(prefix))
            .limit(count)
            .map(Map.Entry::getKey)
            .toList();
    return found.size() == count || tried.size() < NEAREST ? Optional.of(found) : Optional.empty();
  }

  /**
   * Jobs with one prefix have mostly come together, as one run's do. With none, both ends read 0.
   */
  private JobSearch narrowedTo(String prefix) {
    return session
        .query(
            // Of the bare key, a planner would look for the ends by scanning the table.
            "SELECT MIN(serial + 0), MAX(serial + 0)" + WITH_PREFIX,
            row ->
                new JobSearch(
                    session,
                    query,
                    Math.max(above, row.getLong(1) - 1),
                    Math.min(below, row.getLong(2) + 1)),
            prefix,
            prefix + LAST_TEXT)
        .get(0);
  }

  private List<Long> byId(String prefix, int count) {
    return session.query(
        among("SELECT serial, state, kind, site" + WITH_PREFIX, "serial")
            + by("serial")
            + " LIMIT "
            + count,
        row -> row.getLong(1),
        prefix,
        prefix + LAST_TEXT);
  }

  /** Filters a statement's rows. The limit keeps the planner from starting with the filters. */
  private String among(String rows, String columns) {
    return "SELECT "
        + columns
        + " FROM ("
        + rows
        + " LIMIT "
        + Long.MAX_VALUE
        + ") found WHERE "
        + inRange("serial")
        + conditions(query.state(), query.kind());
  }

  /** Only numbers and the names of constants are written into a statement, never a user's text. */
  private String conditions(@Nullable JobState state, @Nullable JobKind kind) {
    return (state == null ? "" : " AND state = '" + state.name() + "'")
        + (kind == null ? "" : " AND kind = '" + kind.name() + "'")
        + (query.site() == null ? "" : " AND site = " + query.site());
  }

  private String inRange(String key) {
    return key + " > " + above + " AND " + key + " < " + below;
  }

  private String by(String key) {
    return " ORDER BY " + key + (query.newestFirst() ? " DESC" : "");
  }

  private static <T> List<T> oneOrAll(@Nullable T one, T[] all) {
    return one == null ? List.of(all) : List.of(one);
  }
}
