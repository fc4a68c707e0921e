package dev.isobar.core.balancer;

import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.SiteMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** One site's balancer. It turns messages into events for its policies. */
public final class Balancer extends SiteMachine {

  private final Desk desk;
  private final HeldJobs held;
  private final PolicyCatalog catalog;
  private final List<Ticket> arrivals = new ArrayList<>();
  private final Runnable announceArrivals = this::announceArrivals;
  private ActivePolicies term;
  private boolean ownJobsChanged;

  /** It starts with {@code policies}, as epoch 0, until the broker says otherwise. */
  public Balancer(
      Federation federation,
      PolicyCatalog catalog,
      ChosenPolicies policies,
      long seed,
      Environment environment,
      ReportChannel reports,
      BalancerObserver observer) {
    super(environment);
    this.desk = Desk.of(federation, seed, environment, reports, observer);
    this.held = desk.held();
    this.catalog = catalog;
    this.term = new ActivePolicies(desk, policies, 0);
  }

  @Override
  public void start() {
    desk.controls().send();
    term.start();
  }

  @Override
  public Reading reading() {
    Usage usage = Usage.of(environment.messagesSent(), new TreeMap<>(desk.counters()));
    return new Reading(environment.incarnation(), environment.now(), usage, 0, null);
  }

  @Override
  public List<FencingToken> holds() {
    return held.all().stream().map(Ticket::stamp).toList();
  }

  @Override
  protected void stop(FencingToken stamp) {
    Ticket ticket = held.find(stamp.serial());
    if (ticket != null && !ticket.stamp().after(stamp)) {
      held.drop(ticket);
      term.tell(policy -> policy.withdrawn(ticket));
    }
  }

  @Override
  protected void handle(Address from, Message message) {
    if (message instanceof ToBalancer.Dispatch dispatch) {
      arrive(dispatch.ticket());
    } else if (message instanceof ToBalancer.Report report) {
      hear(report.report(), report.probed());
    } else if (message instanceof ToBalancer.Counted counted) {
      desk.view().counted(from.site(), counted);
    } else if (message instanceof ToBalancer.PolicyMail mail) {
      if (mail.epoch() == term.epoch) {
        term.tell(policy -> policy.received(from.site(), mail.content()));
      }
    } else if (message instanceof ToBalancer.Refused refused) {
      refused(refused.ticket(), from.site());
    } else if (message instanceof ToBalancer.PlacedJobEnded ended) {
      if (term.session.watchesPlaced()) {
        term.tell(policy -> policy.ended(ended.ticket(), from.site(), ended.state()));
      }
    } else if (message instanceof ToBalancer.MoveOutcome outcome) {
      term.tell(
          policy ->
              policy.moved(outcome.serial(), outcome.from(), outcome.to(), outcome.succeeded()));
    } else if (message instanceof ToBalancer.Roster roster) {
      follow(roster);
    } else if (message instanceof Message.LinkChanged link) {
      linkChanged(from, link.up());
    } else {
      mirrorOwnJobs(message);
    }
  }

  private void arrive(Ticket ticket) {
    if (take(ticket)) {
      if (arrivals.isEmpty()) {
        environment.defer(announceArrivals);
      }
      arrivals.add(ticket);
    }
  }

  private void refused(Ticket ticket, int site) {
    if (take(ticket)) {
      term.tell(policy -> policy.refused(ticket, site));
      limitHolding(ticket);
    }
  }

  /** Holds a job, unless its ticket is stale or it has nowhere left to go. */
  private boolean take(Ticket ticket) {
    Ticket older = held.find(ticket.serial());
    if (older != null) {
      if (!ticket.stamp().after(older.stamp())) {
        return false;
      }
      stop(older.stamp());
    }
    held.add(ticket);
    if (ticket.refusedBy().size() > JobView.MAX_REFUSALS || held.nearestEligible(ticket) < 0) {
      held.giveToBroker(ticket);
      return false;
    }
    return true;
  }

  private void announceArrivals() {
    List<JobView> jobs = new ArrayList<>(arrivals.size());
    for (Ticket ticket : arrivals) {
      if (held.has(ticket)) {
        jobs.add(ticket);
      }
    }
    if (!jobs.isEmpty()) {
      term.tell(policy -> policy.arrived(jobs));
    }
    if (!held.isEmpty()) {
      arrivals.forEach(this::limitHolding);
    }
    arrivals.clear();
  }

  private void limitHolding(Ticket ticket) {
    if (ticket.call() && held.has(ticket)) {
      environment.after(
          Ticket.holdLimit(ticket.patience()),
          () -> {
            if (held.has(ticket)) {
              held.block(ticket);
              term.tell(policy -> policy.withdrawn(ticket));
            }
          });
    }
  }

  private void hear(LoadReport report, boolean probed) {
    desk.view().hear(report);
    if (probed) {
      term.tell(policy -> policy.probed(report));
    } else if (report.site() == desk.self()) {
      term.ownLoadReported(report);
    }
  }

  private void mirrorOwnJobs(Message message) {
    if (message instanceof ToBalancer.JobHere here) {
      desk.ownJobs()
          .put(here.ticket().serial(), new SiteJob(here.ticket(), here.running(), here.since()));
    } else if (message instanceof ToBalancer.JobGone gone) {
      desk.ownJobs().remove(gone.serial());
    } else if (message instanceof ToBalancer.JobsReset) {
      desk.ownJobs().clear();
    } else {
      return;
    }
    if (!ownJobsChanged) {
      ownJobsChanged = true;
      environment.defer(this::announceOwnJobs);
    }
  }

  private void announceOwnJobs() {
    ownJobsChanged = false;
    if (term.session.watchesJobs()) {
      term.tell(Policy::ownJobsChanged);
    }
  }

  private void follow(ToBalancer.Roster roster) {
    if (desk.view().setOutOfService(roster.outOfService())) {
      sitesChanged();
    }
    if (roster.epoch() != term.epoch) {
      replacePolicies(catalog.choose(roster.policies()), roster.epoch());
    }
  }

  private void replacePolicies(ChosenPolicies policies, int epoch) {
    term.end();
    desk.controls().reset();
    term = new ActivePolicies(desk, policies, epoch);
    term.start();
    // The node reports only changes, and the new policies know nothing yet.
    environment.send(Address.node(desk.self()), new ToNode.Refresh());
    arrivals.clear();
    arrivals.addAll(held.all());
    environment.defer(announceArrivals);
  }

  private void linkChanged(Address peer, boolean up) {
    if (peer.role() != Address.Role.NODE) {
      return;
    }
    if (up && peer.site() == desk.self()) {
      desk.controls().send();
    }
    if (up && desk.controls().wantsReports()) {
      environment.send(peer, new ToNode.Refresh());
    }
    if (desk.view().setReachable(peer.site(), up)) {
      sitesChanged();
    }
  }

  private void sitesChanged() {
    for (Ticket ticket : held.all()) {
      if (held.has(ticket) && held.nearestEligible(ticket) < 0) {
        held.giveToBroker(ticket);
        term.tell(policy -> policy.withdrawn(ticket));
      }
    }
    term.tell(Policy::sitesChanged);
  }
}
