package dev.isobar.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.floor.Floor;
import dev.isobar.simulator.floor.FloorMeter;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No policy goes below the floor. Set {@code -Dseeds=1000} for a long run. */
class FloorPropertyTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed().with(new Restless());
  private static final long SEEDS = Long.getLong("seeds", 16);
  private static final double ROUNDING = 1e-6;

  private record Run(Result result, Floor floor, double gpuSeconds) {
    static Run of(Scenario scenario) {
      FloorMeter meter = new FloorMeter(scenario.federation());
      DoubleAdder gpuSeconds = new DoubleAdder();
      RunObserver counter =
          new RunObserver() {
            @Override
            public void changed(JobRecord job) {
              JobStatus status = job.status();
              if (status.state() == JobState.COMPLETED) {
                gpuSeconds.add(
                    status.job().options().gpus() * Time.toSeconds(status.job().duration()));
              }
            }
          };
      Result result = new Simulation(scenario, CATALOG, meter.and(counter)).run();
      return new Run(result, meter.floor(result), gpuSeconds.sum());
    }
  }

  static List<String> policies() {
    return EveryPolicyTest.policies();
  }

  @ParameterizedTest
  @MethodSource("policies")
  void noRunGoesBelowItsFloor(String policy) {
    long first = SEEDS * policies().indexOf(policy);
    for (long seed = first; seed < first + SEEDS; seed++) {
      PolicyPair pair =
          seed % 3 == 0 ? PolicyPair.of(policy) : PolicyPair.of(policy, "idle-timeout");
      Run run = Run.of(scenario(seed, pair, seed % 2 == 0, false));

      assertAbove(run.result(), run.floor(), seed);
    }
  }

  /** With no draw but that of busy cores, any work that the floor miscounts shows at once. */
  @ParameterizedTest
  @MethodSource("policies")
  void noRunGoesBelowItsFloorWhereNothingIdles(String policy) {
    long first = SEEDS * policies().indexOf(policy);
    for (long seed = first; seed < first + SEEDS; seed++) {
      Run run = Run.of(scenario(seed, PolicyPair.of(policy), seed % 2 == 0, true));

      assertAbove(run.result(), run.floor(), seed);
    }
  }

  @Test
  void whereNothingIdlesTheFloorIsTheCompletedWork() {
    int checked = 0;
    for (long seed = 0; seed < 8 * SEEDS; seed++) {
      Scenario scenario = scenario(seed, PolicyPair.of("least-loaded"), seed % 2 == 0, true);
      Federation federation = scenario.federation();
      if (federation.rules().measure().equals(Span.WHOLE_RUN)
          && federation.places() == federation.size()) {
        Run run = Run.of(scenario);
        double joules = 10 * run.result().work().done().coreSeconds() + 70 * run.gpuSeconds();

        // Only work that a fault wasted on a time-shared site may be taken back too generously.
        assertThat(run.floor().energyJoules())
            .as("seed %d", seed)
            .isBetween(scenario.faults().isEmpty() ? joules * (1 - 1e-4) : 0, joules * (1 + 1e-4));
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(30);
  }

  private static void assertAbove(Result result, Floor floor, long seed) {
    assertThat(floor.energyJoules())
        .as("energy on seed %d", seed)
        .isBetween(0.0, result.totalEnergyJoules() * (1 + ROUNDING) + ROUNDING);
    if (result.carbonGrams() == null) {
      assertThat(floor.carbonGrams()).isNull();
    } else {
      assertThat(floor.carbonGrams())
          .as("carbon on seed %d", seed)
          .isBetween(0.0, result.carbonGrams() * (1 + ROUNDING) + ROUNDING);
    }
  }

  /** The policies' own random scenario, with changing carbon, odd curves and a measured span. */
  private static Scenario scenario(
      long seed, PolicyPair pair, boolean faults, boolean proportional) {
    UniformRandomProvider random = Seeds.stream(seed, "floor", 0);
    Scenario drawn = RandomScenario.draw(seed, pair, faults);
    Federation federation = drawn.federation();
    List<Site> sites =
        federation.sites().stream().map(site -> vary(site, random, proportional)).toList();
    long from = random.nextLong(Time.MINUTE);
    Span span =
        random.nextBoolean()
            ? Span.WHOLE_RUN
            : new Span(from, from + 1 + random.nextLong(3 * Time.MINUTE));
    return new Scenario(
        "floor",
        seed,
        new Federation(sites, federation.network(), federation.rules().withMeasure(span)),
        pair,
        drawn.workload(),
        drawn.faults());
  }

  private static Site vary(Site site, UniformRandomProvider random, boolean proportional) {
    PowerModel power = site.power();
    PowerModel.Level none = PowerModel.Level.NONE;
    if (proportional) {
      power =
          new PowerModel(
              none,
              none,
              none,
              none,
              10 * site.effectiveSpeed(),
              0,
              0,
              List.of(),
              new PowerModel.Gpu(0, 70 * site.effectiveSpeed()));
    } else if (random.nextBoolean()) {
      List<Double> curve = random.doubles(2 + random.nextInt(5), 0, 200).boxed().toList();
      power =
          new PowerModel(
              power.site(), power.server(), none, none, 0, power.wakeTime(), 0, curve, power.gpu());
    }
    long step = 5 * Time.MINUTE;
    HourlySeries carbon =
        new HourlySeries(
            random.doubles(3, 0, 500).boxed().toList(),
            step,
            step - 1 - random.nextLong(2 * Time.MINUTE));
    Tariff tariff = site.tariff();
    return new Site(
        site.name(),
        site.servers(),
        site.processorsPerServer(),
        site.coresPerProcessor(),
        site.speed(),
        site.backgroundLoad(),
        site.queue(),
        site.sleepProcessors(),
        power,
        new Tariff(tariff.price(), tariff.electricityPrice(), carbon, tariff.stated()),
        site.limits(),
        site.features());
  }
}
