package dev.isobar.broker.ledger;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  /** Sorts after the rest of any id. */
  private static final String LAST_TEXT =
      Character.toString(Character.MAX_CODE_POINT).repeat(Job.MAX_TEXT_LENGTH);

  private final Session session;
  private final JobQuery query;

  JobSearch(Session session, JobQuery query) {
    this.session = session;
    this.query = query;
  }

  /** The serials of the first jobs that match, in the query's order. */
  List<Long> first(int count) {
    String prefix = query.idPrefix();
    if (prefix == null) {
      return session.query(filtered(count), row -> row.getLong(1));
    }
    List<Map.Entry<Long, String>> nearest =
        session.query(
            "SELECT serial, id FROM jobs WHERE serial IN ("
                + filtered(NEAREST)
                + ")"
                + by("serial"),
            row -> Map.entry(row.getLong(1), row.getString(2)));
    List<Long> found =
        nearest.stream()
            .filter(job -> job.getValue().startsWith(prefix))
            .limit(count)
            .map(Map.Entry::getKey)
            .toList();
    return found.size() == count || nearest.size() < NEAREST ? found : byId(prefix, count);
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
        + pastCursor(key)
        + conditions
        + by(key)
        + " LIMIT "
        + count;
  }

  private List<Long> byId(String prefix, int count) {
    // With no other column, SQLite reads the index alone. Ids tend to rise with serials, and a
    // sort for the first few is quickest when they come first.
    String columns =
        conditions(query.state(), query.kind()).isEmpty() ? "serial" : "serial, state, kind, site";
    String named = "SELECT " + columns + " FROM jobs WHERE id BETWEEN ? AND ?" + by("id");
    return session.query(
        among(named, "serial") + by("serial") + " LIMIT " + count,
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
        + pastCursor("serial")
        + conditions(query.state(), query.kind());
  }

  /** Only numbers and the names of constants are written into a statement, never a user's text. */
  private String conditions(@Nullable JobState state, @Nullable JobKind kind) {
    return (state == null ? "" : " AND state = '" + state.name() + "'")
        + (kind == null ? "" : " AND kind = '" + kind.name() + "'")
        + (query.site() == null ? "" : " AND site = " + query.site());
  }

  private String pastCursor(String key) {
    if (query.after() == null) {
      return key + " > 0";
    }
    return key + (query.newestFirst() ? " < " : " > ") + query.after();
  }

  private String by(String key) {
    return " ORDER BY " + key + (query.newestFirst() ? " DESC" : "");
  }

  private static <T> List<T> oneOrAll(@Nullable T one, T[] all) {
    return one == null ? List.of(all) : List.of(one);
  }
}
