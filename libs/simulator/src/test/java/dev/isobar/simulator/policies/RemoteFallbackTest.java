package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.core.result.Result;
import dev.isobar.policies.remote.Remote;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.simulator.Simulation;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The {@code remote} policy under a host that gives up on each request after 2 s, as live ones do.
 */
class RemoteFallbackTest {
  private final List<Double> askedAt = new ArrayList<>();
  private boolean agent;

  @Test
  void batchJobsStayAtHomeAndADeadEndpointIsLeftAloneForAWhile() {
    Result result = run(JobKind.BATCH, 0, 1, 5, 20);

    assertThat(askedAt).containsExactly(0.0, 1.0, 20.0);
    assertThat(result.sites().get(0).completed()).isEqualTo(4);
    assertThat(result.counters()).containsEntry("fallbacks", 4.0);
    assertThat(result.waitSeconds().max()).isEqualTo(2);
  }

  @Test
  void aCallDoesNotWaitLongEnoughToBeBlocked() {
    Result result = run(JobKind.VOIP, 0);

    assertThat(result.jobs().completed()).isEqualTo(1);
    assertThat(result.calls().setupSeconds().max()).isEqualTo(0.5);
    assertThat(result.counters()).containsEntry("fallbacks", 1.0);
  }

  @Test
  void anAgentIsAskedOneJobAtATimeAndFallsBackAlike() {
    agent = true;

    Result batch = run(JobKind.BATCH, 0, 1, 5, 20);

    assertThat(askedAt).containsExactly(0.0, 20.0);
    assertThat(batch.counters()).containsEntry("fallbacks", 4.0);
    assertThat(batch.waitSeconds().max()).isEqualTo(2);
    assertThat(run(JobKind.VOIP, 0, 0).calls().setupSeconds().max()).isEqualTo(0.5);
  }

  private Result run(JobKind kind, int... arrivals) {
    List<Job> jobs =
        IntStream.of(arrivals)
            .mapToObj(
                at -> Job.builder().kind(kind).origin(0).arrival(at).duration(3).build("j" + at))
            .toList();
    Federation federation = Federation.of(Site.of("a", 1, 8), Site.of("b", 1, 8));
    return Simulation.run(
        new Scenario(
            "test", 1, federation, PolicyPair.of("unanswered"), Workload.of(jobs), List.of()),
        PolicyCatalog.installed().with(new Unanswered()));
  }

  private final class Unanswered implements PolicyProvider<NoParameters> {
    @Override
    public String name() {
      return "unanswered";
    }

    @Override
    public String summary() {
      return "remote, with no request ever sent.";
    }

    @Override
    public NoParameters defaults() {
      return new NoParameters();
    }

    @Override
    public Policy create(PolicyContext context, NoParameters none) {
      Object host =
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {PolicyContext.class},
              (proxy, method, arguments) ->
                  method.getName().equals("ask")
                      ? timeOut(context, arguments[2])
                      : method.invoke(context, arguments));
      Remote.Parameters defaults = new Remote().defaults();
      return new Remote()
          .create(
              (PolicyContext) host,
              new Remote.Parameters(
                  "http://example.invalid/",
                  defaults.callTimeout(),
                  defaults.retryAfter(),
                  agent,
                  defaults.putOff()));
    }

    @SuppressWarnings("unchecked") // It is the last argument of `ask`.
    private Object timeOut(PolicyContext context, Object failed) {
      askedAt.add(Time.toSeconds(context.now()));
      context.after(
          2 * Time.SECOND,
          () ->
              assertThatThrownBy(
                      () -> ((Consumer<Exception>) failed).accept(new TimeoutException()))
                  .hasMessageContaining("gave no usable answer"));
      return null;
    }
  }
}
