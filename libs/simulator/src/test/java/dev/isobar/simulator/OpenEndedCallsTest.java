package dev.isobar.simulator;

import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.seconds;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Fault;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenEndedCallsTest {
  private final Run run = Run.on(site("a", 1, 2));

  @ParameterizedTest
  @ValueSource(strings = {"least-loaded", "join-idle-queue", "honeybee", "forecast-pack"})
  void callsThatExpireGiveTheFiguresOfCallsOfThatLength(String policy) {
    Result stated = simulate(policy, "duration");
    Result leased = simulate(policy, "lease");

    assertThat(leased.external().jobs()).isPositive();
    assertThat(leased.calls().expired()).isEqualTo(leased.jobs().completed());
    assertThat(leased)
        .usingRecursiveComparison()
        .ignoringFields("calls.expired", "messages")
        .isEqualTo(stated);
  }

  @Test
  void aPolicyIsNotToldTheLease() {
    List<JobOptions> seen = new ArrayList<>();
    run.policy(
            context ->
                jobs ->
                    jobs.forEach(
                        job -> {
                          seen.add(job.options());
                          context.place(job, 0);
                        }))
        .job("call", leased(77));

    assertThat(run.end("call")).isEqualTo(77);
    assertThat(seen).containsExactly(JobOptions.NONE);
  }

  @Test
  void aCallOutlivesABrokerThatIsAwayWhenItsLeaseRunsOut() {
    run.fault(10, 50, new Fault.Crash(List.of(Address.BROKER))).job("call", leased(20));

    assertThat(run.end("call")).isEqualTo(10 + 50 + 20);
    assertThat(run.result().work().done().coreSeconds()).isEqualTo(80);
    assertThat(run.result().calls().expired()).isOne();
  }

  @Test
  void aCallOnALostSiteIsDroppedLongBeforeItsLeaseRunsOut() {
    run.fault(20, 1000, new Fault.Crash(List.of(Address.node(0)))).job("call", leased(500));

    assertThat(run.last("call").state()).isEqualTo(JobState.DROPPED);
    assertThat(run.result().work().lost().coreSeconds()).isBetween(20.0, 35.0);
  }

  @Test
  void aCodecWithNoValuesIsCarriedAndLeftOutOfTheMos() {
    Job.Builder opus = call(0, 1, 1).options(JobOptions.builder().codecName("opus").build());
    Job.Builder pcma = call(0, 1, 1).options(JobOptions.builder().codecName("PCMA").build());
    Result alone = run.job("opus", opus).result();
    Result mixed = Run.on(site("a", 1, 2)).job("opus", opus).job("pcma", pcma).result();
    Result plain = Run.on(site("a", 1, 2)).job("g711", call(0, 1, 1)).result();

    assertThat(alone.jobs().completed()).isOne();
    assertThat(alone.calls().meanMos()).isNull();
    assertThat(mixed.calls().meanMos()).isGreaterThan(4).isEqualTo(plain.calls().meanMos());
  }

  private static Job.Builder leased(double lease) {
    JobOptions options = JobOptions.builder().lease(seconds(lease)).build();
    return Job.builder().kind(JobKind.VOIP).cores(1).origin(0).options(options);
  }

  private static Result simulate(String policy, String lengthKey) {
    String yaml =
        """
        sites: [{name: s, count: 2, servers: 2, coresPerProcessor: 2, price: 1}]
        network: {delay: 10ms}
        overflow: {clouds: [{name: cloud, price: 2}]}
        policy: %s
        workload: [{generate: {kind: voip, cores: 0.5, count: 300, ratePerSecond: 0.5, %s: 40s}}]
        """
            .formatted(policy, lengthKey);
    return Simulation.run(
        ScenarioFile.parse(yaml, Path.of(".")).scenario(), PolicyCatalog.installed());
  }
}
