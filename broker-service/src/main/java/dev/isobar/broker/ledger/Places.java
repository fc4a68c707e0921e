package dev.isobar.broker.ledger;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Federation;
import dev.isobar.core.result.FederationHistory;
import dev.isobar.core.result.Outcome;
import dev.isobar.kit.host.Unavailable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every site and cloud that a ledger has known. Rows hold a place's id, which never changes. In
 * memory it has its index in the present federation, and the removed places come after those.
 */
public final class Places {
  private final FederationHistory history;
  private final List<String> names = new ArrayList<>();
  private final int[] ids;
  private final int[] indexes;

  Places(FederationHistory history, List<String> namesById) {
    this.history = history;
    Federation present = history.present();
    IntStream.range(0, present.places()).mapToObj(present::placeName).forEach(names::add);
    namesById.stream().filter(name -> present.placeOf(name) < 0).forEach(names::add);
    this.ids = names.stream().mapToInt(namesById::indexOf).toArray();
    this.indexes = namesById.stream().mapToInt(names::indexOf).toArray();
  }

  public FederationHistory history() {
    return history;
  }

  public String name(int place) {
    return names.get(place);
  }

  /** Null for -1, which stands for no place. */
  public @Nullable String nameOrNull(int place) {
    return place < 0 ? null : name(place);
  }

  /** -1 if no place has ever had this name. */
  public int indexOf(String name) {
    return names.indexOf(name);
  }

  /** The rating of a call that started, on its path as that was when the call ended. */
  public double rating(JobStatus call) {
    Federation then = federationOf(call);
    return outcomeIn(then, call).rating(then);
  }

  /** How a job ended, with the places that the {@link #federationOf federation of its end} has. */
  public Outcome outcomeIn(Federation then, JobStatus job) {
    return job.withPlaces(place -> then.placeOf(name(place))).outcome();
  }

  /** The address of a job's site, as that was when the job ended. Only for a job at a site. */
  public @Nullable String address(JobStatus job) {
    Federation then = federationOf(job);
    return then.address(then.placeOf(name(job.site())));
  }

  /** The one in which a job ended, or else the present one. */
  public Federation federationOf(JobStatus job) {
    for (FederationHistory.Period period : history.earlier()) {
      Federation then = period.federation();
      if (job.state().isEnd()
          && job.changedAt() <= period.until()
          && then.indexOf(name(job.home())) >= 0
          && (job.site() < 0 || then.placeOf(name(job.site())) >= 0)) {
        return then;
      }
    }
    return history.present();
  }

  /** What an unfinished job had at a removed place is taken to lie at its home. */
  JobStatus inMemory(JobStatus stored) {
    int present = history.present().places();
    JobStatus job = stored.withPlaces(this::index);
    Transfers transfers = job.progress().transfers();
    return transfers == null || job.state().isEnd()
        ? job
        : job.with(
            job.progress()
                .withTransfers(
                    transfers.withPlaces(place -> place < present ? place : job.home())));
  }

  int id(int place) {
    return place < 0 ? place : ids[place];
  }

  int index(int id) {
    if (id >= indexes.length) {
      throw new Unavailable("a broker with other sites has taken over its ledger");
    }
    return id < 0 ? id : indexes[id];
  }
}
