package dev.isobar.core.message;

/** Anything that one service sends another. The ones declared here go to several kinds. */
public sealed interface Message
    permits ToBroker,
        ToBalancer,
        ToNode,
        TaskMail,
        Message.Stop,
        Message.Poll,
        Message.Ping,
        Message.LinkChanged {

  /** From the broker: forget this job, unless you hold it under a later stamp. */
  record Stop(FencingToken stamp) implements Message {}

  /** From the broker: send a heartbeat now. */
  record Poll() implements Message {}

  /** Says nothing, but needs an answer. Machines ignore it. */
  record Ping() implements Message {}

  /**
   * From a machine's own endpoint, in the name of a peer. Down: the peer does not answer. Up: it is
   * in touch, for the first time or again, and either side may have missed messages.
   */
  record LinkChanged(boolean up) implements Message {}
}
