package dev.isobar.core.balancer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.Bench;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.runtime.MessagedReports;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PolicyChangeTest {
  private static final Federation FEDERATION = Federation.of(Site.of("a", 1, 1));

  /** Settings of the policy under test. */
  public record Manner(
      @Parameter("what it does with a job") Act act,
      @Parameter(value = "unused", time = true, max = 60) long after) {}

  /** What the policy under test does with a job. */
  public enum Act {
    HOLD,
    PLACE,
    THROW
  }

  private static final class Mannered implements PolicyProvider<Manner> {
    @Override
    public String name() {
      return "mannered";
    }

    @Override
    public String summary() {
      return "Does as told.";
    }

    @Override
    public Manner defaults() {
      return new Manner(Act.HOLD, 0);
    }

    @Override
    public Policy create(PolicyContext context, Manner manner) {
      return jobs -> {
        switch (manner.act()) {
          case HOLD -> {}
          case PLACE -> jobs.forEach(job -> context.place(job, 0));
          case THROW -> throw new IllegalStateException("broken");
        }
      };
    }
  }

  private final PolicyCatalog catalog = PolicyCatalog.installed().with(new Mannered());
  private final Bench bench = new Bench(Address.balancer(0));
  private final List<PolicyFailure> failures = new ArrayList<>();

  private static PolicyPair mannered(String parameter, String value) {
    return new PolicyPair(new PolicyChoice("mannered", Map.of(parameter, value)), null);
  }

  private Balancer holdingOneJob() {
    Balancer balancer =
        new Balancer(
            FEDERATION,
            catalog,
            catalog.choose(PolicyPair.of("mannered")),
            1,
            bench,
            new MessagedReports(FEDERATION, bench),
            failures::add);
    balancer.start();
    Job job = Job.builder().duration(1).build("job");
    balancer.receive(
        Address.BROKER,
        new ToBalancer.Dispatch(
            new Ticket(
                new FencingToken(1, 1, 1),
                job,
                0,
                Progress.NONE,
                List.of(),
                Ticket.NO_WATCHER,
                false)));
    assertThat(bench.take(ToNode.Place.class)).isEmpty();
    return balancer;
  }

  @Test
  void heldJobsPassToTheNewPolicy() {
    holdingOneJob()
        .receive(Address.BROKER, new ToBalancer.Roster(List.of(), mannered("act", "Place"), 1));
    assertThat(bench.take(ToNode.Place.class))
        .extracting(place -> place.ticket().stamp())
        .containsExactly(new FencingToken(1, 1, 2));
  }

  @Test
  void aPolicyThatThrowsStrandsNoJob() {
    holdingOneJob()
        .receive(Address.BROKER, new ToBalancer.Roster(List.of(), mannered("act", "throw"), 1));
    assertThat(bench.take(ToNode.Place.class)).hasSize(1);
    assertThat(failures).hasSize(1);
  }

  @Test
  void aNameMayBeTypedInAnyCase() {
    assertThat(catalog.choose(PolicyPair.of("Mannered")).policyName()).isEqualTo("mannered");
  }

  @Test
  void aBadChoiceIsRefusedByName() {
    assertThatThrownBy(() -> catalog.choose(PolicyPair.of("manered")))
        .hasMessageContaining("did you mean mannered?");
    assertThatThrownBy(() -> catalog.choose(mannered("aftr", "1s")))
        .hasMessageContaining("did you mean after?");
    assertThatThrownBy(() -> catalog.choose(mannered("after", "2m")))
        .hasMessage("after must be from 0 to 60, not 120");
    assertThatThrownBy(() -> catalog.choose(mannered("act", "dance")))
        .hasMessageContaining("hold, place, throw");
  }
}
