package dev.isobar.core.broker;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;

/** Gives each job its home: its origin, or else the next site in turn. */
final class Homes {
  private final BrokerState books;
  private final Membership members;

  Homes(BrokerState books, Membership members) {
    this.books = books;
    this.members = members;
  }

  /** A site that is out of service, or of no use to a job tied to its home, misses its turn. */
  int of(Job job) {
    if (job.origin() != Job.NO_ORIGIN) {
      return job.origin();
    }
    boolean tiedToHome = job.kind() == JobKind.VOIP || job.options().pinned();
    int fallback = -1;
    for (int tried = 0; tried < books.federation.size(); tried++) {
      int site = nextInTurn();
      boolean usable = !tiedToHome || books.federation.canRun(job, site, site);
      if (usable && members.inService(site)) {
        return site;
      }
      fallback = usable && fallback < 0 ? site : fallback;
    }
    int next = nextInTurn();
    return fallback >= 0 ? fallback : next;
  }

  private int nextInTurn() {
    return (int) (books.dealt++ % books.federation.size());
  }
}
