package dev.isobar.simulator.timeline;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.timeline.Intervals.Quantity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records one run over its measured span. Rows hold means, so they integrate exactly to the run's
 * energy, carbon and waits.
 */
public final class Timeline implements RunObserver {
  /** Bounds the memory, and fits a spreadsheet. */
  public static final int MAX_ROWS = 1_000_000;

  /** The place of a row that sums all sites and clouds. */
  public static final int ALL_PLACES = -1;

  /**
   * A site's or an external cloud's means from one time up to another.
   *
   * @param carbonGrams emitted in the interval; null if it drew power and states no carbon
   * @param waitingJobs those that have not started yet: in its queue, or of this home and held by a
   *     balancer or the broker
   * @param interruptedJobs those that wait again, after a move or a lost attempt
   */
  public record Row(
      long from,
      long to,
      int place,
      double watts,
      @Nullable Double carbonGrams,
      double awakeServers,
      double busyCores,
      double runningJobs,
      double waitingJobs,
      double interruptedJobs) {

    private Row plus(Row other) {
      return new Row(
          from,
          to,
          ALL_PLACES,
          watts + other.watts,
          carbonGrams == null || other.carbonGrams == null ? null : carbonGrams + other.carbonGrams,
          awakeServers + other.awakeServers,
          busyCores + other.busyCores,
          runningJobs + other.runningJobs,
          waitingJobs + other.waitingJobs,
          interruptedJobs + other.interruptedJobs);
    }
  }

  private static final class SiteState {
    long since;
    double watts;
    int awakeServers;
    long used;
    int running;
  }

  private final Federation federation;
  private final Intervals intervals;
  private final WaitingJobs waiting;
  private final List<SiteState> sites;
  private long end;

  private Timeline(Federation federation, Intervals intervals) {
    this.federation = federation;
    this.intervals = intervals;
    this.waiting = new WaitingJobs(intervals, federation.size());
    this.sites = Stream.generate(SiteState::new).limit(federation.size()).toList();
  }

  /** With intervals of this length. A run that needs over {@link #MAX_ROWS} rows is refused. */
  public static Timeline every(Federation federation, long interval) {
    if (interval <= 0 || interval > Time.LIMIT) {
      throw new BadInput("--every must be a time above 0, such as 1m");
    }
    return new Timeline(
        federation,
        new Intervals(federation, interval, MAX_ROWS / federation.places(), false, true));
  }

  /**
   * Of {@link #totals} alone, with intervals that double in length whenever the run would need more
   * than this many.
   */
  public static Timeline ofTotals(Federation federation, int intervals) {
    return new Timeline(
        federation, new Intervals(federation, 10 * Time.MILLISECOND, intervals, true, false));
  }

  /** By the minute, or by 2, 4, 8 or more minutes if the run would need over this many rows. */
  public static Timeline withinRows(Federation federation, int rows) {
    int intervals = Math.max(2, rows / federation.places());
    return new Timeline(federation, new Intervals(federation, Time.MINUTE, intervals, true, true));
  }

  /** After the run: in order of time, and then of place. */
  public void forEachRow(Consumer<Row> action) {
    intervals.forEachRow(end, action);
  }

  /** The rows of {@link #forEachRow}. */
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    forEachRow(rows::add);
    return rows;
  }

  /** After the run: one row for each interval, with all places summed. */
  public List<Row> totals() {
    Map<Long, Row> totals = new LinkedHashMap<>();
    forEachRow(
        row -> {
          Row none = new Row(row.from(), row.to(), ALL_PLACES, 0, 0.0, 0, 0, 0, 0, 0);
          totals.put(row.from(), totals.getOrDefault(row.from(), none).plus(row));
        });
    return List.copyOf(totals.values());
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus job = record.status();
    waiting.changed(job);
    if (job.state().isEnd() && job.site() >= federation.size()) {
      long start = job.progress().startedAt();
      intervals.hold(
          job.site(),
          start,
          job.changedAt(),
          job.outcome().cloudWatts(federation),
          0,
          Cores.toCores(job.job().cores()));
      intervals.step(job.site(), Quantity.RUNNING, start, 1);
      intervals.step(job.site(), Quantity.RUNNING, job.changedAt(), -1);
    }
  }

  @Override
  public void jobStarted(int site, long time, long serial, long footprint, int gpus) {
    changeRunning(site, time, 1);
  }

  @Override
  public void jobStopped(int site, long time, long serial) {
    changeRunning(site, time, -1);
  }

  @Override
  public void siteChanged(int site, long time, double watts, int awakeServers, long used) {
    SiteState state = sites.get(site);
    intervals.hold(
        site, state.since, time, state.watts, state.awakeServers, Cores.toCores(state.used));
    state.since = time;
    state.watts = watts;
    state.awakeServers = awakeServers;
    state.used = used;
  }

  @Override
  public void siteCrashed(int site, long time) {
    changeRunning(site, time, -sites.get(site).running);
    siteChanged(site, time, 0, 0, 0);
  }

  @Override
  public void finished(long time, List<@Nullable Node> nodes) {
    end = federation.rules().measure().clamp(time);
    for (int site = 0; site < sites.size(); site++) {
      SiteState state = sites.get(site);
      siteChanged(site, time, state.watts, state.awakeServers, state.used);
    }
  }

  private void changeRunning(int site, long time, int change) {
    sites.get(site).running += change;
    intervals.step(site, Quantity.RUNNING, time, change);
  }
}
