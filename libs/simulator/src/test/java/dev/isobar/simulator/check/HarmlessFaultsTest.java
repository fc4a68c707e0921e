package dev.isobar.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Fault;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Simulation;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HarmlessFaultsTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed().with(new Restless());
  private static final long SEEDS = Long.getLong("seeds", 3);

  @ParameterizedTest
  @MethodSource("dev.isobar.simulator.check.EveryPolicyTest#policies")
  void faultsThatNeverStrikeChangeNothing(String policy) {
    long late = 1000 * Time.HOUR;
    List<Fault> faults =
        List.of(
            Fault.once(new Fault.Crash(List.of(Address.BROKER)), late, Time.MINUTE),
            Fault.once(new Fault.Noise(4 * Time.SECOND, 0.5, 0.5), late, Time.NEVER));
    for (long seed = 1; seed <= SEEDS; seed++) {
      Scenario drawn = RandomScenario.draw(seed, EveryPolicyTest.pair(policy, seed), false);
      assertSameResult(drawn, drawn.federation(), faults);
    }
  }

  /**
   * Noise that disturbs nothing comes and goes, so pairs of services keep changing between the link
   * protocol and direct delivery. There are no clouds, since a heartbeat may make the broker stop a
   * job that has gone to one a second time, which counts as a message.
   */
  @ParameterizedTest
  @MethodSource("dev.isobar.simulator.check.EveryPolicyTest#policies")
  void linksAndHeartbeatsChangeNothing(String policy) {
    Fault.Effect idleNoise = new Fault.Noise(0, 0, 0);
    Fault fault = new Fault(idleNoise, 0, 10 * Time.SECOND, 20 * Time.SECOND, Time.NEVER);
    for (long seed = 1; seed <= SEEDS; seed++) {
      Scenario drawn = RandomScenario.draw(seed, EveryPolicyTest.pair(policy, seed), false);
      Federation federation =
          new Federation(drawn.federation().sites(), drawn.federation().network(), Rules.DEFAULT);
      assertSameResult(drawn, federation, List.of(fault));
    }
  }

  private static void assertSameResult(Scenario drawn, Federation federation, List<Fault> faults) {
    assertThat(run(drawn, federation, faults))
        .as("seed %d", drawn.seed())
        .isEqualTo(run(drawn, federation, List.of()));
  }

  private static Result run(Scenario drawn, Federation federation, List<Fault> faults) {
    return Simulation.run(
        new Scenario("test", drawn.seed(), federation, drawn.policies(), drawn.workload(), faults),
        CATALOG);
  }
}
