package dev.isobar.broker.ledger;

import dev.isobar.kit.host.Unavailable;

/** The ledger answers, but another broker holds it. */
public final class Standby extends Unavailable {
  private static final long serialVersionUID = 1;

  Standby() {
    super("it is the standby, and another broker is active");
  }
}
