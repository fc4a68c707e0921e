package dev.isobar.policies.camsage;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyMessage;

/** The messages of a negotiation. */
public sealed interface Dialogue extends PolicyMessage {
  /** Asks to be let into the receiver's nimbus. */
  record Request(long negotiation) implements Dialogue {}

  /** Lets the receiver in for this long, or for good with {@link Time#NEVER}. */
  record Confirm(long negotiation, long length) implements Dialogue {}

  /** The sender refuses the request. */
  record Disconfirm(long negotiation) implements Dialogue {}

  /** Unasked: the receiver is in the sender's nimbus for good. */
  record Inform() implements Dialogue {}
}
