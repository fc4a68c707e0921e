package dev.isobar.study.papers;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of each site of the {@code spd} paper's lattice, at a few moments of one run. */
public final class LatticeFrames {
  public static final int INACTIVE_PERCENT = 50;

  /** When the frames are taken. */
  public static final List<Integer> SECONDS = List.of(0, 20, 80, 200, 480);

  /** A site's action in the game, and whether it has work. */
  public enum SiteState {
    COOPERATING_IDLE,
    COOPERATING_BUSY,
    DEFECTING_IDLE,
    DEFECTING_BUSY;

    public boolean defects() {
      return this == DEFECTING_IDLE || this == DEFECTING_BUSY;
    }

    static SiteState of(LoadReport load) {
      boolean busy = load.demand() > 0;
      return load.accepting()
          ? (busy ? COOPERATING_BUSY : COOPERATING_IDLE)
          : (busy ? DEFECTING_BUSY : DEFECTING_IDLE);
    }
  }

  private LatticeFrames() {}

  /** A frame for each of {@link #SECONDS}, under {@code spd} or {@code gbna}. */
  public static List<List<SiteState>> of(String policy) {
    List<List<SiteState>> frames = new ArrayList<>();
    RunObserver sampler =
        new RunObserver() {
          @Override
          public long nextSampleTime() {
            return frames.size() < SECONDS.size()
                ? SECONDS.get(frames.size()) * Time.SECOND
                : Time.NEVER;
          }

          @Override
          public void sample(long time, List<@Nullable Node> nodes) {
            frames.add(
                nodes.stream().map(node -> SiteState.of(requireNonNull(node).load())).toList());
          }
        };
    new Simulation(
            SpdPaper.lattice(policy, INACTIVE_PERCENT).scenario(),
            ExperimentRunner.CATALOG,
            sampler)
        .run();
    return frames;
  }
}
