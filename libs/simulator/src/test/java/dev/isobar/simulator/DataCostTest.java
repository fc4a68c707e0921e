package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.policy.Provider;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One small site has 40 jobs of 60 s and their data. Three larger ones are idle. */
class DataCostTest {
  private static final int JOBS = 40;

  static List<String> policiesThatWeighSites() {
    Set<String> others = Set.of("random", "round-robin", "remote");
    return PolicyCatalog.installed().policies().stream()
        .map(Provider::name)
        .filter(name -> !others.contains(name))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("policiesThatWeighSites")
  void noJobLeavesIfItsDataTakesLongerToMoveThanAllTheWork(String policy) {
    assertThat(jobsThatLeft(policy, 1e6, 0)).as("in a burst").isZero();
    assertThat(jobsThatLeft(policy, 1e6, 1)).as("one by one").isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"least-loaded", "power-of-two", "join-idle-queue", "roc-lb", "gbna"})
  void jobsStillLeaveIfTheirDataTakesLessThanTheQueue(String policy) {
    assertThat(jobsThatLeft(policy, 1000, 1)).isGreaterThan(JOBS / 4);
  }

  /** One job's data takes up to 1,000 s, and all the work takes 1,200 s at home. */
  @ParameterizedTest
  @MethodSource("policiesThatWeighSites")
  void jobsThatShareALinkEndLittleLaterThanTheyWouldAtHome(String policy) {
    for (double megabytes : new double[] {1e4, 3e4, 1e5}) {
      assertThat(played(policy, megabytes, 0).result().makespanSeconds())
          .as("%s MB", megabytes)
          .isLessThan(2 * 1200);
    }
  }

  @ParameterizedTest
  @MethodSource("policiesThatWeighSites")
  void runningJobsAreNotSentOntoALinkThatIsFull(String policy) {
    assertThat(timeSharedMakespan(policy, 0)).as("memory alone").isLessThan(2 * 12_000);
    assertThat(timeSharedMakespan(policy, 500)).as("with inputs").isLessThan(2 * 12_000);
  }

  /** At home the work takes 12,000 s. */
  private static double timeSharedMakespan(String policy, double data) {
    Run run =
        Run.on(site("a", 1, 8, 1, QueueDiscipline.TIME_SHARED), site("b", 1, 8))
            .bandwidth(10)
            .policies(PolicyPair.of(policy));
    JobOptions options = JobOptions.builder().data(data).memory(500).build();
    for (int job = 0; job < 800; job++) {
      run.job("j" + job, batch(job, 120, 1).origin(0).options(options));
    }
    return run.result().makespanSeconds();
  }

  private static long jobsThatLeft(String policy, double megabytes, int secondsApart) {
    Run run = played(policy, megabytes, secondsApart);
    return IntStream.range(0, JOBS).filter(job -> run.last("j" + job).site() != 0).count();
  }

  private static Run played(String policy, double megabytes, int secondsApart) {
    Run run =
        Run.on(site("a", 1, 2), site("b", 1, 8), site("c", 1, 8), site("d", 1, 8))
            .bandwidth(800)
            .policies(PolicyPair.of(policy));
    JobOptions options = JobOptions.builder().data(megabytes).memory(megabytes).build();
    for (int job = 0; job < JOBS; job++) {
      run.job("j" + job, batch(job * secondsApart, 60, 1).origin(0).options(options));
    }
    assertThat(run.result().jobs().completed()).isEqualTo(JOBS);
    return run;
  }
}
