package dev.isobar.scenario.workload;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.scenario.JobStream;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Makes a source's jobs talk to each other, and pins some. It holds all of them in memory.
 *
 * @param pairs how many distinct pairs of jobs with different homes talk
 * @param rate messages a second from the first job of a pair to the second
 */
public record CommunicatingJobs(Source source, int pairs, Distribution rate, double pinnedShare)
    implements Source {
  public static final int MAX_JOBS = 1_000_000;

  private static final int DRAWS_PER_PAIR = 10_000;

  @Override
  public JobStream open(Pass pass) {
    List<Job> jobs = new ArrayList<>();
    try (JobStream stream = source.open(pass)) {
      for (Job job = stream.next(); job != null; job = stream.next()) {
        if (jobs.size() == MAX_JOBS) {
          throw pass.generatorError(" makes over a million jobs, too many for talk or pinnedShare");
        }
        jobs.add(job);
      }
    }
    Map<Integer, Map<String, Double>> peers = drawPairs(jobs, pass);
    UniformRandomProvider forPins = pass.random("pins");
    for (int index = 0; index < jobs.size(); index++) {
      Job job = jobs.get(index);
      JobOptions old = job.options();
      JobOptions options =
          old.toBuilder()
              .pinned(forPins.nextDouble() < pinnedShare || old.pinned())
              .talksTo(peers.getOrDefault(index, old.talksTo()))
              .build();
      jobs.set(index, job.withOptions(options));
    }
    return JobStream.of(jobs);
  }

  private Map<Integer, Map<String, Double>> drawPairs(List<Job> jobs, Pass pass) {
    UniformRandomProvider random = pass.random("pairs");
    Map<Integer, Map<String, Double>> peers = new HashMap<>();
    LongSet drawn = new LongOpenHashSet();
    int misses = 0;
    while (drawn.size() < pairs) {
      if (jobs.isEmpty() || misses++ > DRAWS_PER_PAIR) {
        throw pass.generatorError(".talk.pairs is more than its jobs on different sites can form");
      }
      int from = random.nextInt(jobs.size());
      int to = random.nextInt(jobs.size());
      if (jobs.get(from).origin() != jobs.get(to).origin()
          && drawn.add((long) Math.min(from, to) * jobs.size() + Math.max(from, to))) {
        peers
            .computeIfAbsent(from, job -> new HashMap<>())
            .put(jobs.get(to).id(), rate.draw(random));
        misses = 0;
      }
    }
    return peers;
  }

  @Override
  public boolean variesWithSeed() {
    return true;
  }
}
