package dev.isobar.policies.csp;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.policies.selection.DataCost;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What every site does: start jobs near home, measure their traffic, and answer the manager. */
final class Worker implements Policy {
  /** How many other sites a job tries when its own is full. */
  private static final int SITES_TRIED = 16;

  /** How many silent jobs a site offers as ones that could make room. */
  private static final int MAX_SILENT_JOBS = 16;

  private final PolicyContext context;
  private final long window;
  private final Manager manager;
  private boolean measuring;
  private long expectingUntil;

  Worker(PolicyContext context, CspMigration.Settings settings) {
    this.context = context;
    this.window = settings.window();
    this.manager = new Manager(context, settings);
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
    context.watchOwnJobs();
    // Jobs may be here already, after a restart or a change of policy.
    measure();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    Set<Integer> watchers = new TreeSet<>();
    for (JobView job : jobs) {
      int site = firstSite(job);
      context.place(job, site);
      if (talks(job)) {
        watchers.add(site);
      }
    }
    watchers.forEach(site -> context.send(site, new Protocol.Watch()));
  }

  @Override
  public void received(int from, PolicyMessage message) {
    if (message instanceof Protocol.Watch) {
      Federation federation = context.federation();
      expectingUntil =
          context.now()
              + federation.rules().migrationTime()
              + federation.network().longestDelay()
              + window;
      measure();
    } else if (message instanceof Protocol.Traffic traffic) {
      manager.hear(from, traffic);
    } else if (message instanceof Protocol.Survey survey) {
      context.send(from, census(survey));
    } else if (message instanceof Protocol.Census census) {
      manager.hear(from, census);
    }
  }

  private int firstSite(JobView job) {
    int best = context.nearestEligible(job);
    if (context.hasRoom(job, best)) {
      context.note("it starts near home, until its traffic is known");
      return best;
    }
    int first = context.random().nextInt(context.sites());
    for (int step = 0; step < Math.min(SITES_TRIED, context.sites()); step++) {
      int site = (first + step) % context.sites();
      if (context.load(site) < context.load(best) && context.eligible(job, site)) {
        best = site;
      }
    }
    context.note("its own site is full, so the least loaded of those tried");
    return DataCost.orNearInputs(context, job, best);
  }

  /** Windows end at multiples of their length, so that all sites report together. */
  private void measure() {
    if (!measuring) {
      measuring = true;
      context.after(window - context.now() % window, this::endWindow);
    }
  }

  private void endWindow() {
    measuring = false;
    Collection<SiteJob> running = context.ownRunningJobs();
    List<Protocol.Flow> flows = new ArrayList<>();
    for (SiteJob own : running) {
      double seconds = Time.toSeconds(Math.min(window, context.now() - own.since()));
      own.job()
          .options()
          .talksTo()
          .forEach((to, rate) -> flows.add(new Protocol.Flow(own.job().id(), to, rate * seconds)));
    }
    if (!flows.isEmpty()) {
      int first =
          IntStream.range(0, context.sites())
              .filter(context::inService)
              .findFirst()
              .orElse(context.self());
      context.send(first, new Protocol.Traffic(flows));
    }
    // A queued job may talk. To look at each of them in each window would be quadratic.
    boolean queued = context.ownJobs().size() > running.size();
    if (!flows.isEmpty() || queued || context.now() < expectingUntil) {
      measure();
    }
  }

  private Protocol.Census census(Protocol.Survey survey) {
    List<Protocol.RunningJob> running = new ArrayList<>();
    int silentJobs = 0;
    for (SiteJob own : context.ownRunningJobs()) {
      JobView job = own.job();
      long cores = context.site().footprint(job.kind(), job.cores());
      if (survey.jobs().contains(job.id()) || (own.movable() && silentJobs++ < MAX_SILENT_JOBS)) {
        running.add(
            new Protocol.RunningJob(
                job.serial(),
                job.id(),
                cores,
                own.movable(),
                own.movable() ? barred(own) : List.of()));
      }
    }
    return new Protocol.Census(survey.number(), context.ownDemand(), running);
  }

  private List<Integer> barred(SiteJob own) {
    return IntStream.range(0, context.sites())
        .filter(
            site -> !context.eligible(own.job(), site) || !DataCost.worthMoving(context, own, site))
        .boxed()
        .toList();
  }

  private static boolean talks(JobView job) {
    return !job.options().talksTo().isEmpty();
  }
}
