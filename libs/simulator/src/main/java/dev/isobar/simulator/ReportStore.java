package dev.isobar.simulator;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores each report once, and shows a reader the newest whose delay has passed. That is the same
 * as delivering it to every peer, at a cost that does not grow with the number of sites.
 */
final class ReportStore {
  private final Network network;
  private final Clock clock;
  private final long longestDelay;
  private final LoadReport[] newest;
  private final long[] newestAt;
  private final LoadReport[] previous;

  /**
   * Older than the previous ones. Needed only when reports follow closer than the longest delay.
   */
  private final List<ArrayDeque<LoadReport>> earlier = new ArrayList<>();

  private final Peers[] audiences;

  /** When the newest report has reached every site, or never if it is not for all. */
  private final long[] everywhereAt;

  ReportStore(Federation federation, Clock clock) {
    this.network = federation.network();
    this.clock = clock;
    this.longestDelay = network.longestDelay();
    this.newest = new LoadReport[federation.size()];
    this.newestAt = new long[federation.size()];
    this.audiences = new Peers[federation.size()];
    this.everywhereAt = new long[federation.size()];
    Arrays.fill(everywhereAt, Time.NEVER);
    for (int site = 0; site < federation.size(); site++) {
      newest[site] = LoadReport.initial(site, federation.site(site));
      earlier.add(new ArrayDeque<>(2));
      audiences[site] = Peers.NONE;
    }
    this.previous = newest.clone();
  }

  /** Returns how many messages live services would send for it. */
  int post(LoadReport report, Peers audience) {
    int site = report.site();
    audiences[site] = audience;
    everywhereAt[site] = audience == Peers.ALL ? report.at() + longestDelay : Time.NEVER;
    if (audience == Peers.NONE) {
      return 0;
    }
    long seenByAll = report.at() - longestDelay;
    if (newestAt[site] > seenByAll) {
      earlier.get(site).addLast(previous[site]);
      dropSuperseded(earlier.get(site), seenByAll);
    }
    previous[site] = newest[site];
    newest[site] = report;
    newestAt[site] = report.at();
    return audience == Peers.ALL ? newest.length - 1 : network.neighbours(site).size();
  }

  LoadReport newest(int site) {
    return newest[site];
  }

  boolean inAudience(int reader, int site, Peers audience) {
    return audience == Peers.ALL
        ? reader != site
        : audience == Peers.NEIGHBOURS && network.neighbours(site).contains(reader);
  }

  /** Some policies ask this of every site for each job, so it is short enough to be inlined. */
  @Nullable LoadReport read(int reader, int site) {
    return everywhereAt[site] <= clock.now() && reader != site
        ? newest[site]
        : newestArrived(reader, site);
  }

  private @Nullable LoadReport newestArrived(int reader, int site) {
    if (!inAudience(reader, site, audiences[site])) {
      return null;
    }
    long arrivedBy = clock.now() - network.delay(site, reader);
    if (newestAt[site] <= arrivedBy) {
      return newest[site];
    }
    if (previous[site].at() <= arrivedBy) {
      return previous[site];
    }
    for (Iterator<LoadReport> older = earlier.get(site).descendingIterator(); older.hasNext(); ) {
      LoadReport report = older.next();
      if (report.at() <= arrivedBy) {
        return report;
      }
    }
    return null;
  }

  /** Keeps the newest report that every reader has by now, and all later ones. */
  private static void dropSuperseded(ArrayDeque<LoadReport> history, long seenByAll) {
    LoadReport oldest = history.removeFirst();
    while (!history.isEmpty() && history.getFirst().at() <= seenByAll) {
      oldest = history.removeFirst();
    }
    history.addFirst(oldest);
  }
}
