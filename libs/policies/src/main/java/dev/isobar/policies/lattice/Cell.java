package dev.isobar.policies.lattice;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.policies.timing.CoalescingTimer;
import java.util.Comparator;
import java.util.List;

/**
 * One site of the lattice. It takes a diffusion step when it reports more work than it has cores or
 * GPUs, and looks again, ever more rarely, while that lasts.
 */
final class Cell implements Policy {
  private final PolicyContext context;
  private final Gbna.Settings settings;
  private final Role role;
  private final List<Integer> neighbours;
  private final Proximity proximity;
  private final Sender sender;
  private final CoalescingTimer lookAgain;
  private long earliestStep;
  private long lastChange;

  Cell(PolicyContext context, Gbna.Settings settings, Role role) {
    this.context = context;
    this.settings = settings;
    this.role = role;
    this.neighbours = context.federation().network().neighbours(context.self());
    this.proximity =
        new Proximity(context.federation().network(), context.self(), context::inService);
    this.sender = new Sender(context, settings, role, proximity);
    this.lookAgain = new CoalescingTimer(context, () -> context.probe(context.self()));
  }

  @Override
  public void start() {
    context.subscribe(Peers.NEIGHBOURS);
    context.watchOwnLoad();
    context.watchOwnJobs();
    context.acceptWork(role.cooperating());
    role.start();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    for (JobView job : jobs) {
      int site = context.nearestEligible(job);
      int neighbour =
          job.call() && role.cooperating() && !context.hasRoom(job, site)
              ? emptiestNeighbour(job)
              : -1;
      context.note(
          neighbour < 0
              ? "every job starts as near home as it can"
              : "a call cannot wait for diffusion, and this neighbour has room");
      context.place(job, neighbour < 0 ? site : neighbour);
    }
  }

  @Override
  public void ownLoadReported(LoadReport report) {
    lastChange = context.now();
    consider(report);
  }

  @Override
  public void probed(LoadReport report) {
    consider(report);
  }

  @Override
  public void received(int from, PolicyMessage message) {
    if (message instanceof Transfer transfer) {
      transfer.homes().forEach(this::routeResults);
      if (role.cooperating()) {
        role.exchanged(transfer.utility());
      }
    } else {
      role.received(from, message);
    }
  }

  @Override
  public void sitesChanged() {
    for (int home : proximity.reset()) {
      routeResults(home);
    }
    role.sitesChanged();
  }

  private void routeResults(int home) {
    context.delayResults(home, proximity.timeTo(home));
  }

  private int emptiestNeighbour(JobView call) {
    return neighbours.stream()
        .filter(
            site ->
                context.eligible(call, site)
                    && context.report(site).accepting()
                    && context.hasRoom(call, site))
        .min(Comparator.comparingDouble(context::load))
        .orElse(-1);
  }

  private void consider(LoadReport own) {
    if (!role.cooperating()
        || neighbours.isEmpty()
        || (own.demand() <= context.site().capacity() && own.gpuDemand() <= context.site().gpus())
        || own.demand() == own.callDemand()) {
      return;
    }
    if (context.now() < earliestStep) {
      lookAgain.runWithin(earliestStep - context.now());
      return;
    }
    earliestStep = context.now() + settings.step();
    sender.step(own);
    // A neighbour that empties sends no event. Waiting twice as long each time keeps that cheap.
    lookAgain.runWithin(settings.step() + Math.max(context.now() - lastChange, settings.step()));
  }
}
