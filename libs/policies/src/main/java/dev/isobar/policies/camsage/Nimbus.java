package dev.isobar.policies.camsage;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import java.util.List;

/** The paper's abilities agent: whom this site offers itself to. */
final class Nimbus {
  /** How much a site has to offer. */
  enum State {
    MAXIMUM,
    MEDIUM,
    NULL;

    static State at(double load) {
      return load < 0.5 ? MAXIMUM : load < 0.9 ? MEDIUM : NULL;
    }
  }

  private final PolicyContext context;
  private final long grant;
  private final boolean willing;
  private final List<Integer> neighbours;

  Nimbus(PolicyContext context, CamSage.Settings settings) {
    this.context = context;
    this.grant = settings.grant();
    this.willing = !context.site().features().contains(settings.unwilling());
    this.neighbours = context.federation().network().neighbours(context.self());
  }

  void start() {
    if (willing) {
      neighbours.forEach(site -> context.send(site, new Dialogue.Inform()));
    }
  }

  Dialogue answer(int from, Dialogue.Request request) {
    State state = State.at(context.load(context.self()));
    if (!willing || state == State.NULL) {
      return new Dialogue.Disconfirm(request.negotiation());
    }
    // A neighbour asks only if it missed the first Inform, as after a restart.
    long length =
        neighbours.contains(from) ? Time.NEVER : state == State.MAXIMUM ? grant : grant / 2;
    return new Dialogue.Confirm(request.negotiation(), length);
  }
}
