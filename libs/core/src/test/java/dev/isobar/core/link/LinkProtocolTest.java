package dev.isobar.core.link;

import org.junit.jupiter.api.Test;

/** The link protocol, one rule at a time. {@link LinkScript} explains the notation. */
class LinkProtocolTest {
  @Test
  void theFirstFrameBringsTheLinkUpAndIsAcknowledgedAtTheNextTick() {
    LinkScript.verify(
        """
        > send node broker a
        #1 node.1 -> broker.? seq=1 floor=1 ack=0 a
        > deliver 1
        broker sees node up
        broker gets a
        > tick broker 3
        #2 broker.1 -> node.1 floor=1 ack=1
        > deliver 2
        #3 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        node sees broker up
        > tick node 9
        """);
  }

  @Test
  void aReplyCarriesTheAcknowledgement() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > deliver 1
        broker gets a
        > send broker node b
        #2 broker.1 -> node.1 seq=1 floor=1 ack=1 b
        > tick broker 1
        > deliver 2
        node gets b
        > tick node 9
        #3 node.1 -> broker.1 floor=2 ack=1
        """);
  }

  @Test
  void aMessageIsSentAgainUntilItIsAcknowledged() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > tick node 1
        > send node broker b
        #2 node.1 -> broker.1 seq=2 floor=1 ack=0 b
        > tick node 1
        #3 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > deliver 3
        broker gets a
        > tick broker 1
        #4 broker.1 -> node.1 floor=1 ack=1
        > deliver 4
        > tick node 1
        #5 node.1 -> broker.1 seq=2 floor=2 ack=0 b
        """);
  }

  @Test
  void reorderedAndRepeatedFramesArriveOnceAndInOrder() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a b c
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        #2 node.1 -> broker.1 seq=2 floor=1 ack=0 b
        #3 node.1 -> broker.1 seq=3 floor=1 ack=0 c
        > deliver 3 2 3
        > deliver 1
        broker gets a
        broker gets b
        broker gets c
        > deliver 1 2 3
        """);
  }

  @Test
  void aRepeatIsAcknowledgedAgain() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > deliver 1
        broker gets a
        > tick broker 1
        #2 broker.1 -> node.1 floor=1 ack=1
        > deliver 1
        > tick broker 1
        #3 broker.1 -> node.1 floor=1 ack=1
        """);
  }

  @Test
  void aHeartbeatIsNeitherAcknowledgedNorSentAgain() {
    LinkScript.verify(
        """
        > connect node broker
        > heartbeat node
        #1 node.1 -> broker.1 floor=1 ack=0 Heartbeat
        > deliver 1
        broker gets Heartbeat
        > tick broker 9
        > tick node 9
        """);
  }

  @Test
  void aHeartbeatDoesNotWaitBehindALostMessage() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > heartbeat node
        #2 node.1 -> broker.1 floor=1 ack=0 Heartbeat
        > deliver 2
        broker gets Heartbeat
        """);
  }

  @Test
  void framesOfAnEarlierIncarnationAreIgnored() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker old1 old2
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 old1
        #2 node.1 -> broker.1 seq=2 floor=1 ack=0 old2
        > restart node
        > send node broker new1 new2
        #3 node.2 -> broker.? seq=1 floor=1 ack=0 new1
        #4 node.2 -> broker.? seq=2 floor=1 ack=0 new2
        > deliver 3
        broker sees node up
        broker gets new1
        > deliver 2
        > deliver 4
        broker gets new2
        """);
  }

  @Test
  void aRestartedSenderNumbersItsMessagesAfresh() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker old
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 old
        > deliver 1
        broker gets old
        > restart node
        > send node broker new
        #2 node.2 -> broker.? seq=1 floor=1 ack=0 new
        > deliver 2
        broker sees node up
        broker gets new
        """);
  }

  @Test
  void aRestartedNodeTakesNothingThatWasSentToItsPredecessor() {
    LinkScript.verify(
        """
        > connect balancer node
        > send balancer node old
        #1 balancer.1 -> node.1 seq=1 floor=1 ack=0 old
        > restart node
        > deliver 1
        node sees balancer up
        > tick node 1
        #2 node.2 -> balancer.1 floor=1 ack=0
        > deliver 2
        balancer sees node up
        > tick balancer 9
        > send balancer node new
        #3 balancer.1 -> node.2 seq=2 floor=2 ack=0 new
        > deliver 3
        node sees balancer up
        node gets new
        """);
  }

  @Test
  void aRestartedBrokerTakesWhatWasSentToItsPredecessor() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > restart broker
        > deliver 1
        broker sees node up
        broker gets a
        """);
  }

  @Test
  void unacknowledgedMessagesAreSentAgainToARestartedBroker() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a b
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        #2 node.1 -> broker.1 seq=2 floor=1 ack=0 b
        > restart broker
        > send broker node hello
        #3 broker.2 -> node.? seq=1 floor=1 ack=0 hello
        > deliver 3
        #4 node.1 -> broker.2 seq=1 floor=1 ack=0 a
        #5 node.1 -> broker.2 seq=2 floor=1 ack=0 b
        node sees broker up
        node gets hello
        > deliver 4 5
        #6 broker.2 -> node.1 seq=1 floor=1 ack=0 hello
        broker sees node up
        broker gets a
        broker gets b
        """);
  }

  @Test
  void messagesToAPeerNotYetMetAreSentAgainWhenItAppears() {
    LinkScript.verify(
        """
        > send balancer node a
        #1 balancer.1 -> node.? seq=1 floor=1 ack=0 a
        > send node balancer hello
        #2 node.1 -> balancer.? seq=1 floor=1 ack=0 hello
        > deliver 2
        #3 balancer.1 -> node.1 seq=1 floor=1 ack=0 a
        balancer sees node up
        balancer gets hello
        """);
  }

  @Test
  void anAcknowledgementForAPredecessorAcknowledgesNothing() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker old
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 old
        > deliver 1
        broker gets old
        > tick broker 1
        #2 broker.1 -> node.1 floor=1 ack=1
        > restart node
        > send node broker new
        #3 node.2 -> broker.? seq=1 floor=1 ack=0 new
        > deliver 2
        #4 node.2 -> broker.1 seq=1 floor=1 ack=0 new
        node sees broker up
        > tick node 2
        #5 node.2 -> broker.1 seq=1 floor=1 ack=0 new
        """);
  }

  @Test
  void aSilentPeerIsReportedDownAndItsMessagesAreGivenUp() {
    LinkScript.verify(
        """
        > connect balancer node
        > send balancer node a b
        #1 balancer.1 -> node.1 seq=1 floor=1 ack=0 a
        #2 balancer.1 -> node.1 seq=2 floor=1 ack=0 b
        > tick balancer 3
        #3 balancer.1 -> node.1 seq=1 floor=1 ack=0 a
        #4 balancer.1 -> node.1 seq=2 floor=1 ack=0 b
        #5 balancer.1 -> node.1 seq=1 floor=1 ack=0 a
        #6 balancer.1 -> node.1 seq=2 floor=1 ack=0 b
        > tick balancer 1
        balancer sees node down
        #7 balancer.1 -> node.1 seq=1 floor=1 ack=0 a
        > tick balancer 1
        #8 balancer.1 -> node.1 seq=1 floor=1 ack=0 a
        > tick balancer 1
        #9 balancer.1 -> node.1 seq=3 floor=3 ack=0 Ping
        > deliver 2 9
        node sees balancer up
        node gets Ping
        > deliver 1 2
        > tick node 1
        #10 node.1 -> balancer.1 floor=1 ack=3
        > deliver 10
        balancer sees node up
        > tick balancer 9
        """);
  }

  @Test
  void aLinkStaysDownWhileOnlyThePeersFramesArrive() {
    LinkScript.verify(
        """
        > connect broker node
        > send broker node a
        #1 broker.1 -> node.1 seq=1 floor=1 ack=0 a
        > tick broker 4
        #2 broker.1 -> node.1 seq=1 floor=1 ack=0 a
        #3 broker.1 -> node.1 seq=1 floor=1 ack=0 a
        broker sees node down
        #4 broker.1 -> node.1 seq=1 floor=1 ack=0 a
        > heartbeat node
        #5 node.1 -> broker.1 floor=1 ack=0 Heartbeat
        > deliver 5
        broker gets Heartbeat
        """);
  }

  @Test
  void messagesToASilentBrokerAreNeverGivenUp() {
    LinkScript.verify(
        """
        > connect node broker
        > send node broker a
        #1 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > tick node 7
        #2 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        #3 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        node sees broker down
        #4 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        #5 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        #6 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        #7 node.1 -> broker.1 seq=1 floor=1 ack=0 a
        > deliver 7
        broker gets a
        """);
  }
}
