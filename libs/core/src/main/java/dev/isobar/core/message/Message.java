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
        Message.SourceCheck,
        Message.SourceAnswer,
        Message.Leaving,
        Message.SignOffAccepted,
        Message.LinkChanged {

  /** Whether it belongs to the round of heartbeats, which counts of messages leave out. */
  default boolean routine() {
    return this instanceof ToBroker.Heartbeat
        || this instanceof Poll
        || this instanceof SourceCheck
        || this instanceof SourceAnswer
        || this instanceof ToBroker.Watching
        || this instanceof ToBalancer.PlacementsOver;
  }

  /** Whether it hands a job over, so that nobody holds the job if it is lost. */
  default boolean carriesJob() {
    return this instanceof ToBalancer.Dispatch
        || this instanceof ToBalancer.Refused
        || this instanceof ToNode.Place
        || this instanceof ToNode.Migrate
        || this instanceof ToNode.MigrationRefused
        || this instanceof ToBroker.Returned;
  }

  /** From the broker: forget this job, unless you hold it under a later token. */
  record Stop(FencingToken stamp) implements Message {}

  /** From the broker: send a heartbeat now. */
  record Poll() implements Message {}

  /** Has no content, but must be acknowledged. Machines ignore it. */
  record Ping() implements Message {}

  /** To the node of a site whose data is being read: are you there? */
  record SourceCheck(long askedAt) implements Message {}

  record SourceAnswer(long askedAt) implements Message {}

  /**
   * To every peer: this incarnation is about to end on purpose, and keeps no job that it is sent.
   */
  record Leaving() implements Message {}

  /** From the broker: it has stored this incarnation's {@link ToBroker.SignOff}. */
  record SignOffAccepted(long incarnation, boolean complete) implements Message {}

  /**
   * Made by a machine's own endpoint, with a peer as its sender. Down: the peer does not answer.
   * Up: it answers, for the first time or again, and either side may have missed messages.
   */
  record LinkChanged(boolean up) implements Message {}
}
