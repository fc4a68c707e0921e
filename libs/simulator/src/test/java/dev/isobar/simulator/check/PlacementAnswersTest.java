package dev.isobar.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Scripted;
import dev.isobar.simulator.Simulation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlacementAnswersTest {
  @Test
  void underAnyFaultsEachPlacementIsAnsweredExactlyOnce() {
    int lost = 0;
    for (long seed = 1; seed <= 30; seed++) {
      List<Ledger> policies = new ArrayList<>();
      Ledger[] latest = new Ledger[100];
      PolicyCatalog catalog =
          PolicyCatalog.installed()
              .with(
                  Scripted.policy(
                      context -> {
                        Ledger policy = new Ledger(context);
                        policies.add(policy);
                        latest[context.self()] = policy;
                        return policy;
                      }));
      Scenario drawn = RandomScenario.draw(seed, Scripted.PAIR, true);
      Federation federation = drawn.federation();
      // The run goes on past the last end, for word of it to arrive.
      Rules longer = federation.rules().withMeasure(new Span(0, 30 * Time.MINUTE));
      Simulation.run(
          drawn.withFederation(new Federation(federation.sites(), federation.network(), longer)),
          catalog);
      for (Ledger policy : latest) {
        assertThat(policy == null ? Set.of() : policy.inFlight).as("seed %d", seed).isEmpty();
      }
      lost += policies.stream().mapToInt(policy -> policy.lost).sum();
    }
    assertThat(lost).isPositive();
  }

  /** Fails if it hears of a job that is not in flight. */
  private static final class Ledger implements Policy {
    private final PolicyContext context;
    final Set<Long> inFlight = new HashSet<>();
    int lost;

    Ledger(PolicyContext context) {
      this.context = context;
      context.watchPlacedJobs();
    }

    @Override
    public void arrived(List<JobView> jobs) {
      for (JobView job : jobs) {
        assertThat(inFlight.add(job.serial())).isTrue();
        context.offer(job, context.random().nextInt(context.sites()));
      }
    }

    @Override
    public void refused(JobView job, int site) {
      left(job);
      arrived(List.of(job));
    }

    @Override
    public void ended(JobView job, int site, JobState state) {
      left(job);
    }

    @Override
    public void lost(JobView job, int site) {
      lost++;
      left(job);
    }

    private void left(JobView job) {
      assertThat(inFlight.remove(job.serial())).isTrue();
    }
  }
}
