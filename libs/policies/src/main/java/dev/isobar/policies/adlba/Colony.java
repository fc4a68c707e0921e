package dev.isobar.policies.adlba;

import dev.isobar.core.model.JobState;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.DataCost;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One user's scheduler. An arrival costs O(sites), and a completion O(sites with its jobs). */
final class Colony implements Policy {
  /** Keeps a completion cheap however long a site's queue is. */
  private static final int MAX_CANDIDATES = 256;

  private final PolicyContext context;
  private final Adlba.Settings settings;
  private final Pheromones pheromones;
  private final Prices prices;
  private final Long2ObjectOpenHashMap<Ant> ants = new Long2ObjectOpenHashMap<>();

  /** By site, newest first. A site with none has no entry. */
  private final Map<Integer, Long2ObjectLinkedOpenHashMap<Ant>> bySite = new HashMap<>();

  Colony(PolicyContext context, Adlba.Settings settings) {
    this.context = context;
    this.settings = settings;
    this.pheromones = new Pheromones(this::strength);
    this.prices = Prices.of(context.federation());
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
    context.watchPlacedJobs();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    Strengths strengths = new Strengths(context.sites(), this::strength);
    Ant.Application application = new Ant.Application();
    List<Ant> placeable = new ArrayList<>(jobs.size());
    for (JobView job : jobs) {
      Ant earlier = ants.get(job.serial());
      if (earlier != null) {
        placeable.add(retry(earlier, job));
      } else if (job.work() > 0) {
        application.length += job.work();
        application.open++;
        placeable.add(new Ant(job, application));
      } else {
        placeByStrength(job, strengths);
      }
    }
    pheromones.adopt(strengths);
    pheromones.scale(application.length);
    placeable.forEach(ant -> place(ant, strengths));
  }

  @Override
  public void ended(JobView job, int site, JobState state) {
    Ant ant = ants.get(job.serial());
    if (ant == null) {
      return;
    }
    forget(ant);
    if (settings.migrate()
        && state == JobState.COMPLETED
        && !ants.isEmpty()
        && context.inService(site)) {
      pheromones.rebalance(site, (sender, atMost) -> moveLongest(sender, site, atMost));
    }
  }

  @Override
  public void moved(long serial, int from, int to, boolean succeeded) {
    Ant ant = ants.get(serial);
    if (ant != null && ant.moving) {
      ant.moving = false;
      if (!succeeded) {
        pheromones.take(ant.site, -ant.job.work());
        pheromones.take(from, ant.job.work());
        leave(ant);
        settle(ant, from);
      }
    }
  }

  /**
   * The jobs of a site that has left may come back through another balancer, and this one is not
   * told when they end.
   */
  @Override
  public void sitesChanged() {
    ants.values().stream()
        .filter(ant -> !context.inService(ant.site))
        .toList()
        .forEach(this::forget);
    pheromones.adopt(new Strengths(context.sites(), this::strength));
  }

  private double strength(int index) {
    Site site = context.federation().site(index);
    return context.inService(index) ? Strengths.of(site, context.load(index), prices.at(index)) : 0;
  }

  /** A call has no length to take from a pheromone, so the sites' strengths decide. */
  private void placeByStrength(JobView job, Strengths strengths) {
    int site =
        strengths.strongest(
            context.self(), at -> context.eligible(job, at) && context.hasRoom(job, at));
    if (site < 0) {
      site = strengths.strongest(context.self(), at -> context.eligible(job, at));
    }
    context.note("no length, so the most free capacity for its price");
    context.place(job, site);
    strengths.set(site, strength(site));
  }

  /** Step 5: a job that was refused or lost is tried again, and its site gets no refund. */
  private Ant retry(Ant failed, JobView job) {
    leave(failed);
    failed.application.losses.add(new Ant.Application.Loss(failed.site, failed.job.work()));
    return new Ant(job, failed.application);
  }

  private void place(Ant ant, Strengths strengths) {
    // Lone jobs break ties from their own site on, or every user's would land on the first site.
    int first = ant.application.open == 1 ? context.self() : 0;
    int site = pheromones.highest(strengths, first, at -> context.eligible(ant.job, at));
    if (context.explaining()) {
      context.note(
          String.format(
              Locale.ROOT,
              "the highest pheromone, %.1f, for work of %.1f",
              pheromones.of(site),
              ant.job.work()));
    }
    site = DataCost.orNearInputs(context, ant.job, site);
    // First, so that a new entry gets the strength that the site had before this job.
    pheromones.take(site, ant.job.work());
    context.place(ant.job, site);
    ants.put(ant.job.serial(), ant);
    settle(ant, site);
  }

  private double moveLongest(int sender, int receiver, double atMost) {
    Long2ObjectLinkedOpenHashMap<Ant> there = bySite.get(sender);
    if (there == null) {
      return 0;
    }
    // Where cores are not shared only queued jobs move, and those are the newest.
    int candidates =
        context.federation().site(sender).queue() == QueueDiscipline.TIME_SHARED
            ? MAX_CANDIDATES
            : Math.min(MAX_CANDIDATES, context.report(sender).queuedJobs());
    Ant longest = null;
    for (Ant ant : there.values()) {
      if (candidates-- == 0) {
        break;
      }
      double work = ant.job.work();
      if (!ant.moving
          && work <= atMost
          && (longest == null || work > longest.job.work())
          && context.eligible(ant.job, receiver)
          && DataCost.worthMoving(context, ant.job, sender, receiver)) {
        longest = ant;
      }
    }
    if (longest == null) {
      return 0;
    }
    if (context.explaining()) {
      context.note(
          String.format(
              Locale.ROOT,
              "pheromone %.1f where it is, and %.1f where a job just completed",
              pheromones.of(sender),
              pheromones.of(receiver)));
    }
    context.move(longest.job.serial(), sender, receiver);
    longest.moving = true;
    leave(longest);
    settle(longest, receiver);
    return longest.job.work();
  }

  private void forget(Ant ant) {
    ants.remove(ant.job.serial());
    leave(ant);
    pheromones.take(ant.site, -ant.job.work());
    if (--ant.application.open == 0) {
      pheromones.scale(-ant.application.length);
      ant.application.losses.forEach(loss -> pheromones.take(loss.site(), -loss.work()));
    }
    if (ants.isEmpty()) {
      pheromones.clear();
    }
  }

  private void settle(Ant ant, int site) {
    ant.site = site;
    bySite
        .computeIfAbsent(site, unused -> new Long2ObjectLinkedOpenHashMap<>(2))
        .putAndMoveToFirst(ant.job.serial(), ant);
  }

  private void leave(Ant ant) {
    bySite.computeIfPresent(
        ant.site,
        (site, there) -> {
          there.remove(ant.job.serial());
          return there.isEmpty() ? null : there;
        });
  }
}
