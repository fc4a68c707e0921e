package dev.isobar.policies.survey;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.selection.FreeCapacity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Honeybee foraging. A site with a backlog advertises it. An idle site follows an advert, or scouts
 * a random site, and takes jobs from that queue. O(1) messages a round.
 */
public final class Honeybee implements PolicyProvider<Honeybee.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter(value = RoundSettings.INTERVAL, time = true, min = 0.001, max = 86_400)
          long interval,
      @Parameter(
              value = "The chance that an idle site ignores the adverts and tries a random site",
              max = 1)
          double scout,
      @Parameter(
              value = "How many sites, drawn at random, each advert is sent to",
              min = 1,
              max = 1000)
          int audience) {}

  /** The sender has a queue. The profit is its backlog per core. */
  public record Advert(double profit) implements PolicyMessage {}

  /** The sender would take this many millionths of a core. */
  public record Forage(long room) implements PolicyMessage {}

  @Override
  public String name() {
    return "honeybee";
  }

  @Override
  public String summary() {
    return "Idle sites take jobs from the queues that are advertised, or from a random one.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public Settings defaults() {
    return new Settings(Time.SECOND, 0.2, 4);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(Advert.class, Forage.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Forager(context, settings);
  }

  private static final class Forager extends Rebalancer {
    private final Settings settings;

    /** The adverts since the last round, by site. */
    private final Map<Integer, Advert> board = new LinkedHashMap<>();

    Forager(PolicyContext context, Settings settings) {
      super(context, settings.interval());
      this.settings = settings;
    }

    @Override
    boolean round() {
      long backlog = backlog(context.self());
      long room = FreeCapacity.onceAwake(context, context.self());
      if (backlog > 0) {
        Advert advert = new Advert((double) backlog / context.site().capacity());
        IntStream.generate(this::drawPeer)
            .limit(settings.audience())
            .distinct()
            .forEach(site -> context.send(site, advert));
      } else if (room > 0 && !board.isEmpty()) {
        boolean scouts = context.random().nextDouble() < settings.scout();
        context.send(scouts ? drawPeer() : followAdvert(), new Forage(room));
      }
      board.clear();
      return backlog > 0;
    }

    @Override
    public void received(int from, PolicyMessage message) {
      if (message instanceof Advert advert) {
        board.put(from, advert);
        askForRound();
      } else if (message instanceof Forage forage) {
        long keep = context.report(context.self()).demand() - backlog(context.self());
        jobs.give(from, 0, jobs.demand() - keep, forage.room(), "an idle site came foraging");
      }
    }

    private int followAdvert() {
      List<Map.Entry<Integer, Advert>> adverts = List.copyOf(board.entrySet());
      int drawn =
          Roulette.draw(context, adverts.size(), index -> adverts.get(index).getValue().profit());
      return adverts.get(drawn).getKey();
    }
  }
}
