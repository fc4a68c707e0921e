package dev.isobar.bridge;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.bridge.episode.Episode;
import dev.isobar.bridge.episode.Figure;
import dev.isobar.bridge.episode.Reward;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.TimeText;
import dev.isobar.policies.agent.AgentQueue;
import dev.isobar.policies.agent.Observation;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.run.RunResult;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies of one scenario that are reset and stepped together. */
final class Environments implements AutoCloseable {
  /**
   * What to open.
   *
   * @param restart whether a step starts the next episode of a copy whose episode is over
   */
  record Request(
      ScenarioRequest scenario,
      int copies,
      boolean restart,
      @Nullable Map<String, Double> reward,
      @Nullable String putOff) {}

  /** What a caller needs in order to read {@link #state}. */
  record Description(
      long seed, List<String> sites, List<String> columns, List<String> figures, String putOff) {}

  private static final int MAX_STATE_BYTES = 1 << 30;

  private final Scenario scenario;
  private final PolicyCatalog catalog;
  private final Reward reward;
  private final long putOff;
  private final int copies;
  private final boolean restart;
  private final int actions;
  private final List<String> columns;
  private final float[] noObservation;
  private final ByteBuffer state;
  private final List<Episode> episodes = new ArrayList<>();
  private final long[] seeds;

  Environments(Request request) {
    catalog = request.scenario().catalog();
    // The agent replaces the scenario's policy, so that one need not be valid.
    scenario = request.scenario().file().with("policy", "local").scenario(catalog);
    reward =
        new Reward(
            requireNonNullElse(request.reward(), Reward.DEFAULT_WEIGHTS), scenario.federation());
    putOff =
        request.putOff() == null
            ? AgentQueue.DEFAULT_PUT_OFF
            : TimeText.parse("put_off", request.putOff());
    InvalidField.requireTime("put_off", putOff);
    copies = request.copies();
    restart = request.restart();
    actions = scenario.federation().size() + 1;
    columns = Observation.columns(scenario.federation());
    noObservation = new float[columns.size()];
    int bytes =
        Double.BYTES * (1 + reward.figures().size()) + Float.BYTES * columns.size() + actions + 1;
    InvalidField.requireBetween("num_envs", copies, 1, Math.floorDiv(MAX_STATE_BYTES, bytes));
    state = ByteBuffer.allocate(copies * bytes).order(ByteOrder.LITTLE_ENDIAN);
    seeds = new long[copies];
  }

  Description description() {
    return new Description(
        scenario.seed(),
        scenario.federation().sites().stream().map(Site::name).toList(),
        columns,
        reward.figures().stream().map(Figure::key).toList(),
        TimeText.format(putOff));
  }

  /** Reads a seed for each copy. With none, each takes the seed that follows its last. */
  ByteBuffer reset(ByteBuffer request) {
    close();
    try {
      for (int copy = 0; copy < copies; copy++) {
        episodes.add(start(copy, request.hasRemaining() ? request.getLong() : nextSeed(copy)));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    return state();
  }

  /** Reads an action for each copy. If one is no action, nothing is stepped. */
  ByteBuffer step(ByteBuffer request) {
    if (episodes.isEmpty() || (!restart && episodes.get(0).over())) {
      throw new BadInput("no episode is under way: call reset()");
    }
    for (int copy = 0; copy < copies; copy++) {
      long action = request.getLong(request.position() + copy * Long.BYTES);
      if (action < 0 || action >= actions) {
        throw new BadInput("an action must be from 0 to " + (actions - 1) + ", not " + action);
      }
    }
    try {
      for (int copy = 0; copy < copies; copy++) {
        int action = (int) request.getLong();
        if (episodes.get(copy).over()) {
          episodes.set(copy, start(copy, nextSeed(copy)));
        } else {
          episodes.get(copy).step(action);
        }
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    return state();
  }

  /** Of a copy whose episode is over. */
  RunResult result(int copy) {
    return episodes.get(copy).result();
  }

  @Override
  public void close() {
    episodes.forEach(Episode::close);
    episodes.clear();
  }

  private Episode start(int copy, long seed) {
    seeds[copy] = seed;
    return new Episode(scenario.withSeed(seed), catalog, putOff, reward);
  }

  /** Of 53 bits, which JSON holds exactly. Such a seed is almost never one that a user picks. */
  private long nextSeed(int copy) {
    return Seeds.stream(seeds[copy], "episode", 0).nextLong() >>> 11;
  }

  /**
   * Five arrays with a row for each copy: rewards and figures as doubles, observations as floats,
   * and then masks and whether it is over, as bytes.
   */
  private ByteBuffer state() {
    state.clear();
    for (Episode episode : episodes) {
      state.putDouble(episode.reward());
    }
    for (Episode episode : episodes) {
      for (double figure : episode.added()) {
        state.putDouble(figure);
      }
    }
    FloatBuffer rows = state.asFloatBuffer();
    for (Episode episode : episodes) {
      rows.put(requireNonNullElse(episode.observation(), noObservation));
    }
    state.position(state.position() + Float.BYTES * rows.position());
    for (Episode episode : episodes) {
      for (int action = 0; action < actions; action++) {
        // An agent must have some action to take, though the step after the end ignores it.
        state.put((byte) (episode.over() || episode.allows(action) ? 1 : 0));
      }
    }
    for (Episode episode : episodes) {
      state.put((byte) (episode.over() ? 1 : 0));
    }
    return state.flip();
  }
}
