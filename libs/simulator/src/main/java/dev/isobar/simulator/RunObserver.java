package dev.isobar.simulator;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.Journal;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.core.node.SiteObserver;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Watches a simulation. Nothing that it asks for changes what happens to a job. */
public interface RunObserver extends Journal, SiteObserver {
  RunObserver NONE = new RunObserver() {};

  @Override
  default void changed(JobRecord job) {}

  /** A site's node has crashed: its jobs are gone, and it draws nothing until it restarts. */
  default void siteCrashed(int site, long time) {}

  default boolean wantsDecisions() {
    return false;
  }

  /** A policy has decided. {@code truth} gives a site's real load now, or null if it is down. */
  default void decided(Decision decision, IntFunction<@Nullable LoadReport> truth) {}

  /** When it next wants {@link #sample}; asked at the start and after each sample. */
  default long nextSampleTime() {
    return Time.NEVER;
  }

  /** The nodes as they are at {@code time}, by site; null for one that is down. */
  default void sample(long time, List<@Nullable Node> nodes) {}

  /** The same, once, when the run is over. */
  default void finished(long time, List<@Nullable Node> nodes) {}

  /** An observer that tells this one and the other. */
  default RunObserver and(RunObserver other) {
    return this == NONE ? other : new BothObservers(this, other);
  }
}
