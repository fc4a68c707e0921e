package dev.isobar.simulator.check;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Seeds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;

/** Makes some of a random scenario's jobs wait for others, from a random stream of its own. */
final class RandomDependencies {
  private static final int[] MEGABYTES = {0, 0, 1, 20};

  private RandomDependencies() {}

  /**
   * Takes jobs in order of arrival. Parents are near or far, so some arrive with their child, some
   * still run, and some have long ended. The last job stays independent.
   */
  static List<Job> add(long seed, List<Job> jobs) {
    UniformRandomProvider random = Seeds.stream(seed, "check dependencies", 0);
    double share = random.nextBoolean() ? 0 : 0.7 * random.nextDouble();
    for (int index = 1; index < jobs.size() - 1; index++) {
      if (random.nextDouble() < share) {
        Map<String, Double> after = new HashMap<>();
        for (int left = random.nextInt(4) == 0 ? 3 : 1; left > 0; left--) {
          int back = 1 + random.nextInt(random.nextInt(4) == 0 ? index : Math.min(index, 5));
          after.put(
              jobs.get(index - back).id(), (double) MEGABYTES[random.nextInt(MEGABYTES.length)]);
        }
        Job job = jobs.get(index);
        if (job.kind() == JobKind.VOIP) {
          after.replaceAll((id, megabytes) -> 0.0);
        }
        jobs.set(index, job.withOptions(job.options().toBuilder().after(after).build()));
      }
    }
    return jobs;
  }
}
