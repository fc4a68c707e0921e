package dev.isobar.core.broker;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;

/** Gives each job its home: its origin, or else the next site in turn. */
final class HomeSelector {
  private final BrokerState state;
  private final Membership members;

  HomeSelector(BrokerState state, Membership members) {
    this.state = state;
    this.members = members;
  }

  /** Skips a site that is out of service, or that cannot run a call or a pinned job. */
  int of(Job job) {
    if (job.origin() != Job.NO_ORIGIN) {
      return job.origin();
    }
    boolean tiedToHome = job.kind() == JobKind.VOIP || job.options().pinned();
    int fallback = -1;
    for (int tried = 0; tried < state.federation.size(); tried++) {
      int site = nextInTurn();
      boolean usable = !tiedToHome || state.federation.canRun(job, site, site);
      if (usable && members.inService(site)) {
        return site;
      }
      fallback = usable && fallback < 0 ? site : fallback;
    }
    int next = nextInTurn();
    return fallback >= 0 ? fallback : next;
  }

  private int nextInTurn() {
    return (int) (state.dealt++ % state.federation.size());
  }
}
