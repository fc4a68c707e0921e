package dev.isobar.core.balancer;

import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.SiteMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One site's balancer. It turns messages into events for its policies. */
public final class Balancer extends SiteMachine {
  /** Besides a round trip; enough for a node's message to be sent again. */
  private static final long END_NOTICE_ALLOWANCE = 10 * Time.SECOND;

  private final Federation federation;
  private final PolicyCatalog catalog;
  private final long seed;
  private final BalancerObserver observer;
  private final int self;
  private final PeerView view;
  private final HeldJobs held;
  private final NodeControls controls;
  private final OwnJobs ownJobs;
  private final Map<String, Double> counters = new TreeMap<>();
  private final List<TicketView> arrivals = new ArrayList<>();
  private final Runnable announceArrivals = this::announceArrivals;
  private ActivePolicies active;
  private boolean ownJobsChanged;

  /**
   * It starts with {@code policies}, as epoch 0, until the broker says otherwise. They see {@code
   * federation} as it is given, so it should come from {@code ForecastSeries.replaceIn}.
   */
  public Balancer(
      Federation federation,
      PolicyCatalog catalog,
      ChosenPolicies policies,
      long seed,
      Environment environment,
      ReportChannel reports,
      BalancerObserver observer) {
    super(environment);
    this.federation = federation;
    this.catalog = catalog;
    this.seed = seed;
    this.observer = observer;
    this.self = environment.self().site();
    this.view = new PeerView(federation, self, reports);
    this.held = new HeldJobs(federation, environment, view);
    this.ownJobs = new OwnJobs(federation, environment.self().site());
    this.controls = new NodeControls(federation.site(self), environment);
    this.active = activate(policies, 0);
  }

  @Override
  public void start() {
    controls.send();
    active.start();
  }

  public BalancerState state() {
    long now = environment.now();
    return new BalancerState(
        Time.toSeconds(now),
        active.chosen().policyName(),
        active.chosen().powerPolicyName(),
        held.all().size(),
        IntStream.range(0, federation.size()).mapToObj(site -> view.describe(site, now)).toList());
  }

  @Override
  protected void heartbeatSent() {
    if (!active.placed().isEmpty()) {
      environment.send(Address.BROKER, new ToBroker.Watching(active.placed().stamps()));
    }
  }

  /** Whether the placement policy has set a timer that has yet to ring. */
  public boolean hasTimer() {
    return active.timers().pendingTimers() > 0;
  }

  /** How many timers of the placement policy have rung. */
  public long timersRung() {
    return active.timers().timersRung();
  }

  @Override
  public Reading reading() {
    Usage usage = Usage.of(environment.messagesSent(), new TreeMap<>(counters));
    return new Reading(environment.incarnation(), environment.now(), usage, 0, null);
  }

  @Override
  public List<FencingToken> holds() {
    return held.stamps();
  }

  @Override
  protected void handOver() {
    // All leave first, so that a policy that hears of one cannot place another.
    List<TicketView> jobs = held.all();
    jobs.forEach(job -> held.handOver(job.ticket()));
    jobs.forEach(job -> active.tell(policy -> policy.withdrawn(job)));
  }

  @Override
  protected void stop(FencingToken stamp) {
    TicketView job = held.find(stamp.serial());
    if (job != null && !job.ticket().stamp().after(stamp)) {
      held.drop(job.ticket());
      active.tell(policy -> policy.withdrawn(job));
    }
  }

  @Override
  protected void handle(Address from, Message message) {
    if (message instanceof ToBalancer.Dispatch dispatch) {
      arrive(dispatch.ticket());
    } else if (message instanceof ToBalancer.Report report) {
      reportReceived(report.report(), report.probed());
    } else if (message instanceof ToBalancer.Counted counted) {
      view.counted(from.site(), counted);
    } else if (message instanceof ToBalancer.PolicyMail mail) {
      if (mail.epoch() == active.epoch()) {
        active.tell(policy -> policy.received(from.site(), mail.content()));
      }
    } else if (message instanceof ToBalancer.Refused refused) {
      refused(refused.ticket(), from.site());
    } else if (message instanceof ToBalancer.PlacedJobEnded ended) {
      if (active.placed().remove(ended.ticket().stamp()) != null) {
        JobView job = new TicketView(ended.ticket());
        active.tell(policy -> policy.ended(job, from.site(), ended.state()));
      }
    } else if (message instanceof ToBalancer.PlacementsOver over) {
      placementsOver(over.stamps());
    } else if (message instanceof ToBalancer.MoveOutcome outcome) {
      active.tell(
          policy ->
              policy.moved(outcome.serial(), outcome.from(), outcome.to(), outcome.succeeded()));
    } else if (message instanceof ToBalancer.Roster roster) {
      applyRoster(roster);
    } else if (message instanceof Message.LinkChanged link) {
      linkChanged(from, link.up());
    } else if (ownJobs.update(message)) {
      ownJobsUpdated();
    }
  }

  /** Waits first, since word from the node of a job that has simply ended may be on its way. */
  private void placementsOver(List<FencingToken> stamps) {
    environment.after(
        END_NOTICE_ALLOWANCE + 2 * federation.network().longestDelay(),
        () -> stamps.forEach(stamp -> lost(active.placed().remove(stamp))));
  }

  private void lost(PlacedJobs.@Nullable Placement placement) {
    if (placement != null) {
      active.tell(policy -> policy.lost(placement.job(), placement.site()));
    }
  }

  private void arrive(Ticket ticket) {
    lost(active.placed().removeOlder(ticket.stamp()));
    TicketView job = take(ticket);
    if (job != null) {
      if (arrivals.isEmpty()) {
        environment.defer(announceArrivals);
      }
      arrivals.add(job);
    }
  }

  private void refused(Ticket ticket, int site) {
    PlacedJobs.Placement placement = active.placed().remove(ticket.stamp());
    TicketView job = take(ticket);
    if (job != null) {
      active.tell(policy -> policy.refused(job, site));
      limitHolding(job);
    } else {
      lost(placement);
    }
  }

  /** Holds a job. Returns null if its ticket is stale, or if it goes back to the broker. */
  private @Nullable TicketView take(Ticket ticket) {
    TicketView older = held.find(ticket.serial());
    if (older != null) {
      if (!ticket.stamp().after(older.ticket().stamp())) {
        return null;
      }
      stop(ticket.stamp());
    }
    TicketView job = held.add(ticket);
    if (signingOff()) {
      held.handOver(ticket);
      return null;
    }
    if (ticket.refusedBy().size() > JobView.MAX_REFUSALS || held.nearestEligible(ticket) < 0) {
      held.giveToBroker(ticket);
      return null;
    }
    return job;
  }

  private void announceArrivals() {
    List<JobView> jobs = new ArrayList<>(arrivals.size());
    for (TicketView job : arrivals) {
      if (held.has(job)) {
        jobs.add(job);
      }
    }
    if (!jobs.isEmpty()) {
      active.tell(policy -> policy.arrived(jobs));
    }
    if (!held.isEmpty()) {
      arrivals.forEach(this::limitHolding);
    }
    arrivals.clear();
  }

  private void limitHolding(TicketView job) {
    if (job.call() && held.has(job)) {
      observer.holdsCall(Ticket.holdLimit(job.patience()));
      environment.after(
          Ticket.holdLimit(job.patience()),
          () -> {
            if (held.has(job)) {
              held.block(job.ticket());
              active.tell(policy -> policy.withdrawn(job));
            }
          });
    }
  }

  private void reportReceived(LoadReport report, boolean probed) {
    view.update(report);
    if (probed) {
      active.tell(policy -> policy.probed(report));
    } else if (report.site() == self) {
      active.ownLoadReported(report);
    }
  }

  private void ownJobsUpdated() {
    if (!ownJobsChanged) {
      ownJobsChanged = true;
      environment.defer(this::announceOwnJobs);
    }
  }

  private void announceOwnJobs() {
    ownJobsChanged = false;
    if (active.watchesOwnJobs()) {
      active.tell(Policy::ownJobsChanged);
    }
  }

  private void applyRoster(ToBalancer.Roster roster) {
    if (view.setOutOfService(roster.outOfService())) {
      sitesChanged();
    }
    if (roster.epoch() != active.epoch()) {
      replacePolicies(catalog.choose(roster.policies()), roster.epoch());
    }
  }

  private void replacePolicies(ChosenPolicies policies, int epoch) {
    active.close();
    controls.reset();
    active = activate(policies, epoch);
    active.start();
    // The node reports only changes, and the new policies know nothing yet.
    environment.send(Address.node(self), new ToNode.Refresh());
    arrivals.clear();
    arrivals.addAll(held.all());
    environment.defer(announceArrivals);
  }

  private ActivePolicies activate(ChosenPolicies chosen, int epoch) {
    BalancerPowerContext base =
        context(chosen.policyName(), "policy", chosen.powerPolicy() == null);
    DecisionRecorder recorder =
        observer.wantsDecisions() || observer.wantsNotes()
            ? new DecisionRecorder(federation, environment, view, observer)
            : null;
    return new ActivePolicies(
        chosen,
        new BalancerPolicyContext(base, epoch, view, held, ownJobs, counters, recorder),
        context(chosen.powerPolicyName(), "power", true));
  }

  private BalancerPowerContext context(String policyName, String stream, boolean controlsPower) {
    PolicyGuard guard =
        new PolicyGuard(policyName, federation.site(self), seed, environment, held, observer);
    return new BalancerPowerContext(
        federation, environment, controls, guard, Seeds.stream(seed, stream, self), controlsPower);
  }

  private void linkChanged(Address peer, boolean up) {
    if (peer.role() != Address.Role.NODE) {
      return;
    }
    if (up && peer.site() == self) {
      controls.send();
    }
    if (up && controls.wantsReports()) {
      environment.send(peer, new ToNode.Refresh());
    }
    if (view.setReachable(peer.site(), up)) {
      sitesChanged();
    }
  }

  private void sitesChanged() {
    for (TicketView job : held.all()) {
      if (held.has(job) && held.nearestEligible(job.ticket()) < 0) {
        held.giveToBroker(job.ticket());
        active.tell(policy -> policy.withdrawn(job));
      }
    }
    active.tell(Policy::sitesChanged);
  }
}
