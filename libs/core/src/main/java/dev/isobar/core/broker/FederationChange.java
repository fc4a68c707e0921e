package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.result.FederationHistory;
import dev.isobar.core.result.Results;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a stopped broker's state from one federation to the next. Sites and clouds are matched by
 * name. Each unfinished job is {@link #settle settled}, and then {@link #finish} gives the state.
 */
public final class FederationChange {
  private static final String REASON = "the federation was changed";

  /**
   * What becomes of one job.
   *
   * @param changed null if its status stays; its places are those of the earlier federation
   * @param newHome in the next federation, if the job goes on and its home is removed; else -1
   */
  public record Settled(@Nullable JobRecord changed, int newHome) {}

  private final BrokerState before;
  private final Federation earlier;
  private final Federation next;
  private final long at;
  private final int[] nextSite;
  private final boolean restartsSites;
  private final BitSet drained = new BitSet();
  private final ExternalClouds clouds;

  /** Counts the unfinished jobs afresh, since the measured span may have changed. */
  private final BrokerState recount;

  /** {@code at} is the latest time that the state knows of. */
  public FederationChange(BrokerState before, Federation next, long at) {
    this.before = before;
    this.earlier = before.federation;
    this.next = next;
    this.at = at;
    this.nextSite = earlier.sites().stream().map(Site::name).mapToInt(next::indexOf).toArray();
    this.restartsSites =
        !equipment(earlier).equals(equipment(next)) || !names(earlier).equals(names(next));
    before.drained.stream()
        .map(site -> nextSite[site])
        .filter(site -> site >= 0)
        .forEach(drained::set);
    this.clouds = new ExternalClouds(before);
    this.recount = new BrokerState(next, before.policies);
  }

  /**
   * Whether nodes and balancers must start afresh. They need not while every place keeps its index
   * and every site its equipment, so new prices, addresses, links and rules interrupt no job.
   */
  public boolean restartsSites() {
    return restartsSites;
  }

  public Settled settle(JobStatus status) {
    JobRecord job = new JobRecord(status);
    // An open-ended call is charged in one piece, and a change to it would renew its lease.
    if (job.phase() == JobPhase.RUNNING && (restartsSites || !job.job().openEnded())) {
      long ran = Math.max(0, at - job.chargedUntil());
      job.addCost(earlier.tariff(job.site()).charge(job.job().cores(), ran));
    }
    int home = homeOf(job);
    if (job.holder() == Holder.CLOUD) {
      settleOnCloud(job, home);
    } else if (restartsSites) {
      interrupt(job, home);
    }
    boolean ended = job.phase() == JobPhase.ENDED;
    boolean changed = !job.status().equals(status);
    if (changed) {
      job.dateChange(at);
    }
    if (ended) {
      before.countEnd(job.job(), job.status().outcome());
    } else {
      recount.countUnfinished(job.job());
    }
    return new Settled(changed ? job : null, ended || nextSite[job.home()] >= 0 ? -1 : home);
  }

  /** The state under the next federation, without the open jobs. */
  public BrokerState finish() {
    List<Site> sites = before.tally().history().sites();
    FederationHistory history = new FederationHistory(next, periods());
    Map<String, Integer> indexes = new HashMap<>();
    history.sites().forEach(site -> indexes.put(site.name(), indexes.size()));
    int[] moved =
        sites.stream().mapToInt(site -> requireNonNull(indexes.get(site.name()))).toArray();

    BrokerState after = new BrokerState(history, before.policies);
    after.continueFrom(before, recount);
    after.drained.or(drained);
    after.tally().add(before.tally().save(), site -> moved[site], this::nextCloud);
    after.meters().copy(Address.BROKER, before.meters().account(Address.BROKER), true);
    for (int site = 0; site < sites.size(); site++) {
      boolean stays = site < earlier.size() && nextSite[site] >= 0;
      for (Address from : List.of(Address.node(site), Address.balancer(site))) {
        Address to = new Address(from.role(), moved[site]);
        after.meters().copy(to, before.meters().account(from), !restartsSites);
        if (stays) {
          before.signOffs.copy(from, after.signOffs, to);
        }
      }
    }
    return after;
  }

  private List<FederationHistory.Period> periods() {
    FederationHistory history = before.tally().history();
    List<Results.Metered> metered = before.metered();
    double workCorrection = 0;
    for (int index = 0; index < metered.size(); index++) {
      Site site = history.sites().get(index);
      int now = next.indexOf(site.name());
      double slower = now < 0 ? 0 : site.effectiveSpeed() - next.site(now).effectiveSpeed();
      workCorrection += metered.get(index).usage().lifetime().coreSeconds() * slower;
    }
    List<FederationHistory.Period> periods = new ArrayList<>(history.earlier());
    periods.add(
        new FederationHistory.Period(
            earlier, at, Results.unknownTotals(before.tally(), metered), workCorrection));
    return periods;
  }

  /** A job runs on where its cloud stays, and the whole run is then priced as the cloud now is. */
  private void settleOnCloud(JobRecord job, int home) {
    int place = nextCloud(job.site());
    if (place >= 0) {
      before.spent += price(next.cloud(place), job) - price(earlier.cloud(job.site()), job);
      return;
    }
    if (job.phase() == JobPhase.TO_CLOUD) {
      clouds.refund(job);
      interrupt(job, home);
      return;
    }
    job.addCost(clouds.settle(job, at));
    job.dateChange(at);
    JobStatus run = job.status();
    interrupt(job, home);
    if (job.phase() != JobPhase.ENDED) {
      before.tally().addCloudUse(run.outcome());
    }
  }

  private static double price(Overflow.Cloud cloud, JobRecord job) {
    return cloud.cost(
        job.job(),
        job.job().openEnded()
            ? job.leaseEnd() - job.progress().startedAt()
            : cloud.runTime(job.job()));
  }

  /** Unlike a lost site, a change never uses up a job's last attempt. */
  private void interrupt(JobRecord job, int home) {
    if (job.isCall()) {
      end(job, JobState.DROPPED, REASON);
    } else if (boundToRemovedSite(job)) {
      end(
          job,
          JobState.FAILED,
          "it is pinned to site " + earlier.placeName(job.home()) + ", which was removed");
    } else if (!next.anyCanRun(job.job(), home, site -> true)) {
      end(
          job,
          JobState.FAILED,
          REASON
              + ", and no site can run it; at its home, "
              + requireNonNull(next.misfit(job.job(), home, home)).reason());
    } else if (job.handedOut() || job.holder() == Holder.CLOUD) {
      job.restart(REASON);
    }
  }

  /** The next broker cancels the jobs that are after it. */
  private void end(JobRecord job, JobState state, String reason) {
    before.dependencies.ending(job, state, at);
    job.end(state, reason);
  }

  /** A pinned job with no origin was only dealt to its home, so another will do. */
  private boolean boundToRemovedSite(JobRecord job) {
    return job.job().options().pinned()
        && job.job().origin() != Job.NO_ORIGIN
        && nextSite[job.home()] < 0;
  }

  /** The jobs of a removed site are dealt to the sites that can run them, drained ones last. */
  private int homeOf(JobRecord job) {
    if (nextSite[job.home()] >= 0) {
      return nextSite[job.home()];
    }
    int[] able =
        IntStream.range(0, next.size())
            .filter(site -> next.canRun(job.job(), site, site))
            .toArray();
    int[] open = IntStream.of(able).filter(site -> !drained.get(site)).toArray();
    int[] among = open.length > 0 ? open : able;
    return among.length == 0 ? 0 : among[Math.floorMod(job.serial(), among.length)];
  }

  /** The place that a cloud has in the next federation, or -1. */
  private int nextCloud(int place) {
    int found = next.placeOf(earlier.placeName(place));
    return found >= next.size() ? found : -1;
  }

  private static List<Site> equipment(Federation federation) {
    return federation.sites().stream()
        .map(site -> site.withTariff(Tariff.FREE).withAddress(null))
        .toList();
  }

  private static List<String> names(Federation federation) {
    return IntStream.range(0, federation.places()).mapToObj(federation::placeName).toList();
  }
}
