package dev.isobar.policies.survey;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.selection.DataCost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Active clustering. A full site delegates jobs to the similar sites that it is linked to. When
 * none has room, it asks a linked site to be matchmaker and introduce another. O(links) a job.
 */
public final class ActiveClustering implements PolicyProvider<ActiveClustering.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter(value = "How many links a site may gather", min = 1, max = 1000) int links,
      @Parameter(value = "The least time between two requests to a matchmaker", time = true)
          long interval) {}

  /** Asks for a link to a site like the sender. */
  public record Seek() implements PolicyMessage {}

  /** The matchmaker's answer. */
  public record Match(int site) implements PolicyMessage {}

  @Override
  public String name() {
    return "active-clustering";
  }

  @Override
  public String summary() {
    return "Rewires links so that similar sites know each other, and delegates jobs among them.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.PLACEMENT;
  }

  @Override
  public Settings defaults() {
    return new Settings(8, Time.SECOND);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(Seek.class, Match.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Member(context, settings);
  }

  private static final class Member implements Policy {
    private final PolicyContext context;
    private final Settings settings;

    /** The oldest first. */
    private final List<Integer> links;

    private long nextSeek;

    Member(PolicyContext context, Settings settings) {
      this.context = context;
      this.settings = settings;
      links = new ArrayList<>(context.federation().network().neighbours(context.self()));
    }

    @Override
    public void start() {
      context.subscribe(Peers.ALL);
    }

    @Override
    public void arrived(List<JobView> jobs) {
      for (JobView job : jobs) {
        int home = context.nearestEligible(job);
        int site = context.hasRoom(job, home) ? home : delegate(job, home);
        context.note(site == home ? "the nearest site" : "a similar site with room");
        context.place(job, DataCost.orNearInputs(context, job, site));
      }
    }

    @Override
    public void received(int from, PolicyMessage message) {
      if (message instanceof Match match) {
        link(match.site());
        return;
      }
      // With no similar site to offer, any other lets the search go on.
      List<Integer> others = links.stream().filter(site -> site != from).toList();
      List<Integer> alike = others.stream().filter(site -> similar(site, from)).toList();
      if (!others.isEmpty()) {
        context.send(from, new Match(anyOf(alike.isEmpty() ? others : alike)));
      }
    }

    private int delegate(JobView job, int home) {
      int site =
          links.stream()
              .filter(link -> similar(link, context.self()))
              .filter(link -> context.eligible(job, link) && context.hasRoom(job, link))
              .min(Comparator.comparingDouble(context::load))
              .orElse(home);
      if (site == home && !links.isEmpty() && context.now() >= nextSeek) {
        nextSeek = context.now() + settings.interval();
        context.send(anyOf(links), new Seek());
      }
      return site;
    }

    /** At the limit, the new link replaces the oldest to an unlike site, or else the oldest. */
    private void link(int site) {
      if (links.contains(site)) {
        return;
      }
      links.add(site);
      if (links.size() > settings.links()) {
        links.remove(
            links.stream()
                .filter(link -> !similar(link, context.self()))
                .findFirst()
                .orElse(links.get(0)));
      }
    }

    private boolean similar(int one, int other) {
      Site first = context.federation().site(one);
      Site second = context.federation().site(other);
      return first.speed() == second.speed()
          && first.features().containsAll(second.features())
          && second.features().containsAll(first.features());
    }

    private int anyOf(List<Integer> sites) {
      return sites.get(context.random().nextInt(sites.size()));
    }
  }
}
