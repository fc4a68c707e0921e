package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Misfit;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.simulator.floor.FloorMeter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers have 8 cores and 2 GPUs. A GPU draws 20 W idle, and 200 W more while it is held. */
class GpuTest {
  private static Site site(String name, int servers, QueueDiscipline queue) {
    return Site.of(name, servers, 8, 1, queue, Run.ROUND_WATTS.withGpu(new PowerModel.Gpu(20, 200)))
        .withLimits(SiteLimits.NONE.withGpusPerServer(2));
  }

  private static Site site(int servers) {
    return site("a", servers, QueueDiscipline.FCFS);
  }

  private static Job.Builder gpuJob(double arrival, double duration, int gpus) {
    return batch(arrival, duration, 1).options(JobOptions.builder().gpus(gpus).build());
  }

  @ParameterizedTest
  @EnumSource(QueueDiscipline.class)
  void aJobWaitsForGpusThoughCoresAreFree(QueueDiscipline queue) {
    Run run =
        Run.on(site("a", 2, queue))
            .job("first", gpuJob(0, 100, 3))
            .job("second", gpuJob(0, 100, 2));

    assertThat(run.start("second")).isEqualTo(100);
    Result.SiteResult site = run.result().sites().get(0);
    assertThat(site.gpuUtilization()).isEqualTo(500.0 / 800);
    assertThat(site.bindingResource()).isEqualTo("gpus");
    assertThat(run.result().offeredLoad()).isEqualTo(500.0 / 800);
    assertThat(site.energyJoules()).isEqualTo(200 * (2 * 140 + 5) + 500 * 200);
  }

  @Test
  void aJobGoesWhereThereAreEnoughGpusOrIsRejected() {
    Run run =
        Run.on(Run.site("cpu", 4, 8), site(1))
            .job("fits", gpuJob(0, 10, 2))
            .job("large", gpuJob(0, 10, 3));

    assertThat(run.last("fits").site()).isEqualTo(1);
    assertThat(run.last("large").state()).isEqualTo(JobState.REJECTED);
    assertThat(run.last("large").reason()).contains(Misfit.GPUS.reason());
    assertThat(run.result().sites().get(0).gpuUtilization()).isNull();
  }

  @Test
  void aCallTakesNoGpu() {
    assertThatThrownBy(
            () -> Run.call(0, 1, 1).options(JobOptions.builder().gpus(1).build()).build("c"))
        .hasMessageContaining("gpus is only for batch jobs");
  }

  @Test
  void backfillingKeepsTheGpusOfTheFirstInTheQueue() {
    Run run =
        Run.on(site("a", 1, QueueDiscipline.EASY))
            .job("running", gpuJob(0, 100, 1))
            .job("head", gpuJob(1, 100, 2))
            .job("long", gpuJob(2, 500, 1))
            .job("short", gpuJob(3, 50, 1))
            .job("cpu", batch(4, 500, 1));

    assertThat(List.of("head", "long", "short", "cpu"))
        .map(run::start)
        .containsExactly(100.0, 200.0, 3.0, 4.0);
  }

  @ParameterizedTest
  @EnumSource(QueueDiscipline.class)
  void serversWakeForTheirGpusAndStayUpWhileThoseAreHeld(QueueDiscipline queue) {
    Run run =
        Run.on(site("a", 3, queue))
            .localPolicy(context -> context.keepAwake(1))
            .job("job", gpuJob(10, 100, 3));

    assertThat(run.start("job")).isEqualTo(40);
    assertThat(run.result().energyJoules())
        .isEqualTo(140 * (140 + 10) + (10 * 10 + 30 * 200 + 100 * 140) + 100 * (5 + 3 * 200));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aServerIsEmptiedOnlyIfOthersHaveGpusForItsJobs(int gpus) {
    Run run =
        Run.on(site(2))
            .localPolicy(
                context ->
                    context.after(
                        seconds(20),
                        () -> {
                          context.keepAwake(1);
                          context.consolidate();
                        }))
            .job("stays", gpuJob(0, 100, 1))
            .job("ends", gpuJob(0, 10, 1))
            .job("last", gpuJob(0, 100, gpus));

    assertThat(run.result().migrations()).isEqualTo(gpus == 1 ? 1 : 0);
    double secondServer = gpus == 1 ? 20 * 140 + 80 * 10 : 100 * 140;
    assertThat(run.result().energyJoules())
        .isEqualTo(100 * 140 + secondServer + 210 * 5 + (110 + 100 * gpus) * 200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"least-loaded", "min-min", "heft", "forecast-pack"})
  void aPolicyThatReadsLoadSeesFullGpus(String policy) {
    Run run =
        Run.on(site(1), site("b", 1, QueueDiscipline.FCFS))
            .policies(PolicyPair.of(policy, "always-on"));
    run.job(
        "cores", batch(0, 1000, 5).origin(1).options(JobOptions.builder().pinned(true).build()));
    IntStream.range(0, 4).forEach(index -> run.job("j" + index, gpuJob(5, 100, 1)));

    assertThat(List.of("j0", "j1", "j2", "j3")).map(run::start).allMatch(start -> start < 10);
  }

  /** The ten jobs fit in the cores of their home, where they would take 500 s. */
  @ParameterizedTest
  @ValueSource(strings = {"roc-lb", "gbna", "compare-and-balance"})
  void aPolicyThatMovesWorkRelievesFullGpus(String policy) {
    Run run =
        Run.on(
                Site.of("a", 1, 16, 1, QueueDiscipline.FCFS, Run.ROUND_WATTS)
                    .withLimits(SiteLimits.NONE.withGpusPerServer(2)),
                site("b", 1, QueueDiscipline.FCFS))
            .policies(PolicyPair.of(policy, "always-on"));
    IntStream.range(0, 10).forEach(index -> run.job("j" + index, gpuJob(0, 100, 1).origin(0)));

    assertThat(run.result().makespanSeconds()).isLessThan(410);
  }

  @Test
  void aRunningJobIsNotMovedToASiteWhoseGpusAreTaken() {
    Run run =
        Run.on(site(1), site("b", 1, QueueDiscipline.FCFS))
            .policies(PolicyPair.of("roc-lb", "always-on"))
            .job("holder", gpuJob(0, 1000, 2).origin(1))
            .job("oldest", gpuJob(0, 100, 1).origin(0));
    IntStream.range(0, 10).forEach(index -> run.job("j" + index, batch(1, 100, 1).origin(0)));

    assertThat(run.result().migrations()).isPositive();
    assertThat(run.last("oldest").site()).isZero();
  }

  @Test
  void theFloorKeepsServersAwakeForTheirGpus() {
    Federation federation = Federation.of(site(3));
    FloorMeter meter = new FloorMeter(federation);
    Workload workload = Workload.of(List.of(gpuJob(0, 100, 4).build("job")));
    Result result =
        new Simulation(
                new Scenario("floor", 1, federation, PolicyPair.DEFAULT, workload, List.of()),
                PolicyCatalog.installed(),
                meter)
            .run();

    assertThat(meter.floor(result).energyJoules())
        .isCloseTo(100 * (2 * 140 + 10 + 5 + 4 * 200), within(1e-6));
  }
}
