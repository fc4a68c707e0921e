package dev.isobar.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FederationTest {
  @Test
  void aJobThatFitsAnywhereHasNoMisfitAtAnySite() {
    Random random = new Random(1);
    int callsThatFit = 0;
    for (int round = 0; round < 2_000; round++) {
      long delay = Rules.DEFAULT.maxCallDelay() + (random.nextInt(4) == 0 ? 1 : 0);
      Federation federation =
          new Federation(
              List.of(site(random), site(random)), Network.uniform(2, delay), Rules.DEFAULT);
      Site site = federation.site(0);
      boolean call = random.nextBoolean();
      long limit =
          call ? Math.round(site.serverCallCapacity() * site.effectiveSpeed()) : site.capacity();
      long beyond = (random.nextInt(3) - 1) * (call ? 1 : Cores.ONE);
      Job job =
          Job.builder()
              .kind(call ? JobKind.VOIP : JobKind.BATCH)
              .duration(1)
              .cores(Cores.toCores(Math.max(1, limit + beyond)))
              .build("job");
      if (federation.fitsAnywhere(job)) {
        callsThatFit += call ? 1 : 0;
        assertThat(federation.misfit(job, 1, 0)).isNull();
        assertThat(federation.misfit(job, 0, 1)).isNull();
      }
    }
    assertThat(callsThatFit).isGreaterThan(50);
  }

  private static Site site(Random random) {
    double speed = 0.1 + 3 * random.nextDouble();
    return Site.of(
            "site", 2, 1 + random.nextInt(4), speed, QueueDiscipline.FCFS, PowerModel.TYPICAL)
        .withLimits(new SiteLimits(1, 1, random.nextInt(8), random.nextInt(8) / 7.0));
  }
}
