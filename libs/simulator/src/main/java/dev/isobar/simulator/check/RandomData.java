package dev.isobar.simulator.check;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Seeds;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** Gives half of the random scenarios links of limited bandwidth, and jobs with data to move. */
final class RandomData {
  private final UniformRandomProvider random;
  private final boolean limited;

  RandomData(long seed) {
    random = Seeds.stream(seed, "check-data", 0);
    limited = random.nextBoolean();
  }

  Network limit(Network network, int sites) {
    if (!limited) {
      return network;
    }
    List<Network.Link> links =
        network.links().stream()
            .map(
                link ->
                    new Network.Link(link.a(), link.b(), link.delay(), link.loss(), bandwidth()))
            .toList();
    return new Network(sites, network.defaultDelay(), network.defaultLoss(), bandwidth(), links);
  }

  Job addData(Job job) {
    if (!limited || job.kind() == JobKind.VOIP || random.nextBoolean()) {
      return job;
    }
    double megabytes = pick(0.01, 10, 200, 1000) * random.nextDouble();
    return job.withOptions(job.options().toBuilder().data(megabytes).build());
  }

  private double bandwidth() {
    return pick(200, 1000, 1000, 10_000, Network.UNLIMITED);
  }

  private double pick(double... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
