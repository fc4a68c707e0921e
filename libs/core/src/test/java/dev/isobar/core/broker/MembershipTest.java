package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.BALANCER;
import static dev.isobar.core.broker.BrokerBench.NODE;
import static dev.isobar.core.broker.BrokerBench.RECOVERY;
import static dev.isobar.core.broker.BrokerBench.batch;
import static dev.isobar.core.broker.BrokerBench.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench.Sent;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MembershipTest {
  private final BrokerBench bench = new BrokerBench(9, true, Overflow.NONE, 0);

  @Test
  void aStartingBrokerPollsEveryService() {
    assertThat(bench.sent(Message.Poll.class))
        .extracting(Sent::to)
        .containsExactly(NODE, BALANCER, Address.node(1), Address.balancer(1));
  }

  @Test
  void aSiteJoinsOnceBothItsServicesAreHeard() {
    bench.submit("job", batch());
    bench.heartbeat(NODE);
    assertThat(bench.broker.siteState(0)).isEqualTo(SiteState.JOINING);
    assertThat(bench.dispatched()).isEmpty();
    bench.heartbeat(BALANCER);
    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("job");
  }

  @Test
  void sitesThatJoinInOneInstantCostOneRoster() {
    join();
    assertThat(bench.sent(ToBalancer.Roster.class)).isEqualTo(rosters(List.of()));
    bench.tickUnclaimed(1);
    assertThat(bench.sent()).isEmpty();
  }

  @Test
  void aSilentSiteIsSuspectAndThenLost() {
    bench.tickUnclaimed(3);
    join();
    List<SiteState> states = new ArrayList<>();
    for (int tick = 0; tick < 7; tick++) {
      bench.tickInSilence(1);
      states.add(bench.broker.siteState(0));
    }
    assertThat(states.indexOf(SiteState.SUSPECT)).isEqualTo(RECOVERY.suspectAfter());
    assertThat(states.indexOf(SiteState.LOST)).isEqualTo(RECOVERY.lostAfter());
  }

  @Test
  void balancersAreToldOfASilentSite() {
    join();
    bench.tickInSilence(RECOVERY.suspectAfter());
    bench.heartbeatsOf(0);
    bench.sent();
    bench.tickInSilence(1);
    assertThat(bench.sent()).isEqualTo(rosters(List.of(1)));
  }

  @Test
  void aDrainIsSentToTheNodeAndSurvivesRestartsOfBoth() {
    join();
    bench.sent();
    bench.broker.drain(0, true);
    Sent drain = new Sent(NODE, new ToNode.Drain(true));
    assertThat(bench.sent()).startsWith(drain).containsAll(rosters(List.of(0)));
    bench.restart();
    join();
    bench.sent();
    bench.broker.receive(NODE, new Message.LinkChanged(false));
    bench.broker.receive(NODE, new Message.LinkChanged(true));
    bench.broker.receive(BALANCER, new Message.LinkChanged(true));
    assertThat(bench.sent()).containsExactly(drain, rosters(List.of(0)).get(0));
  }

  @Test
  void aPolicyChangeReachesEveryBalancerUnderANewEpoch() {
    join();
    bench.sent();
    PolicyPair policies = PolicyPair.of("random");
    bench.broker.changePolicies(policies);
    Message roster = new ToBalancer.Roster(List.of(), policies, 1);
    assertThat(bench.sent()).extracting(Sent::message).containsExactly(roster, roster);
  }

  @Test
  void aJobThatWaitsForASiteIsJournalledOnceAndResumesAfterARestart() {
    bench.submit("job", batch().cores(2));
    bench.heartbeatsOf(0);
    assertThat(bench.dispatched()).isEmpty();
    assertThat(bench.history("job")).hasSize(1);
    bench.restart();
    join();
    assertThat(bench.dispatched()).extracting(Ticket::id).containsExactly("job");
  }

  @Test
  void aJobThatEndsWhileItWaitsForASiteIsNeverHandedOut() {
    bench.broker.cancel(bench.submit("job", batch()).serial());
    bench.advanceTo(2);
    bench.submit("call", call().patience(5));
    bench.advanceTo(9);
    join();
    assertThat(bench.dispatched()).isEmpty();
    assertThat(bench.last("call").changedAt()).isEqualTo(5 * Time.SECOND);
  }

  private void join() {
    bench.heartbeatsOf(0);
    bench.heartbeatsOf(1);
  }

  private static List<Sent> rosters(List<Integer> outOfService) {
    Message roster = new ToBalancer.Roster(outOfService, PolicyPair.DEFAULT, 0);
    return List.of(new Sent(BALANCER, roster), new Sent(Address.balancer(1), roster));
  }
}
