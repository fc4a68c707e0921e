package dev.isobar.policies.lattice;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Network;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One site's part in the game. Its strategy is k-D: defect when more than k neighbours do. It sets
 * a timer only while its action or its strategy could change, so a settled lattice sends no
 * messages.
 */
public final class Player implements Role {
  /**
   * What a site tells its neighbours whenever it changes.
   *
   * @param tolerance the k of its strategy
   * @param payoff what it earned in its last cycle
   * @param fresh whether it has just started, and needs theirs
   */
  public record Standing(boolean cooperating, int tolerance, double payoff, boolean fresh)
      implements PolicyMessage {}

  /** Work of this utility would have come, had the receiver not been a defector. */
  public record Temptation(double utility) implements PolicyMessage {}

  private record MostNeighbours(int count) {
    static MostNeighbours of(Federation federation) {
      return new MostNeighbours(
          IntStream.range(0, federation.size())
              .map(site -> federation.network().neighbours(site).size())
              .max()
              .orElse(0));
    }
  }

  private final PolicyContext context;
  private final Spd.Settings settings;
  private final List<Integer> neighbours;
  private final Map<Integer, Standing> heard = new TreeMap<>();
  private final Set<Integer> away = new HashSet<>();
  private boolean cooperating;
  private int tolerance;
  private double earned;
  private double payoff;
  private boolean acting;
  private boolean cycling;

  Player(PolicyContext context, Spd.Settings settings, boolean cooperating) {
    this.context = context;
    this.settings = settings;
    this.cooperating = cooperating;
    this.neighbours = context.federation().network().neighbours(context.self());
    // A site on the edge draws from the same strategies as one in the middle.
    int most = context.federation().derived(MostNeighbours.class, MostNeighbours::of).count();
    this.tolerance = context.random().nextInt(most + 1);
  }

  /** The k-D rule. */
  static boolean cooperates(int tolerance, int defectors) {
    return defectors <= tolerance;
  }

  /** Equation 1: the chance of copying a neighbour's strategy. */
  static double adoption(double ownPayoff, double theirPayoff, double noise) {
    return 1 / (1 + StrictMath.exp((ownPayoff - theirPayoff) / noise));
  }

  @Override
  public boolean cooperating() {
    return cooperating;
  }

  @Override
  public void start() {
    announce(true);
    review();
  }

  @Override
  public void exchanged(double utility) {
    earned += utility / 2;
    review();
  }

  @Override
  public boolean paysRefusals() {
    return settings.payoffs() == Spd.Payoffs.PRINTED;
  }

  @Override
  public void refusedBy(int neighbour, double utility) {
    context.send(neighbour, new Temptation(utility));
  }

  @Override
  public void received(int from, PolicyMessage message) {
    if (message instanceof Standing standing) {
      heard.put(from, standing);
      if (standing.fresh()) {
        context.send(from, standing(false));
      }
    } else if (message instanceof Temptation temptation) {
      earned += temptation.utility();
    }
    review();
  }

  @Override
  public void sitesChanged() {
    // What was sent across a broken link is lost, so a neighbour that returns is asked again.
    for (int site : neighbours) {
      if (!context.inService(site)) {
        away.add(site);
      } else if (away.remove(site)) {
        context.send(site, standing(true));
      }
    }
    review();
  }

  private void review() {
    List<Standing> present = present();
    if (!acting && wouldTurn(present)) {
      acting = true;
      // At a random moment: sites that acted in step could flip back and forth for ever.
      context.after(hearingTime() + context.random().nextLong(2 * settings.step()), this::act);
    }
    boolean strategiesDiffer = present.stream().anyMatch(other -> other.tolerance() != tolerance);
    if (!cycling && settings.cycle() > 0 && (strategiesDiffer || earned > 0 || payoff > 0)) {
      cycling = true;
      long cycle = settings.cycle() * settings.step();
      context.after(cycle / 2 + context.random().nextLong(cycle), this::endCycle);
    }
  }

  private boolean wouldTurn(List<Standing> present) {
    int defectors = 0;
    for (Standing neighbour : present) {
      defectors += neighbour.cooperating() ? 0 : 1;
    }
    return cooperates(tolerance, defectors) != cooperating;
  }

  private long hearingTime() {
    Network network = context.federation().network();
    return heard.isEmpty()
        ? neighbours.stream().mapToLong(site -> network.delay(context.self(), site)).max().orElse(0)
        : 0;
  }

  private void act() {
    acting = false;
    if (wouldTurn(present())) {
      cooperating = !cooperating;
      context.acceptWork(cooperating);
      context.count(cooperating ? "turnsToCooperation" : "turnsToDefection", 1);
      announce(false);
    }
  }

  private void endCycle() {
    cycling = false;
    Standing before = standing(false);
    payoff = earned;
    earned = 0;
    List<Standing> present = present();
    if (!present.isEmpty()) {
      Standing model = present.get(context.random().nextInt(present.size()));
      if (model.tolerance() != tolerance
          && context.random().nextDouble() < adoption(payoff, model.payoff(), settings.noise())) {
        tolerance = model.tolerance();
        context.count("strategiesCopied", 1);
      }
    }
    if (!standing(false).equals(before)) {
      announce(false);
    }
    review();
  }

  /** A neighbour that is out of service is like the edge of the lattice. */
  private List<Standing> present() {
    List<Standing> present = new ArrayList<>(heard.size());
    heard.forEach(
        (site, standing) -> {
          if (context.inService(site)) {
            present.add(standing);
          }
        });
    return present;
  }

  private Standing standing(boolean fresh) {
    return new Standing(cooperating, tolerance, payoff, fresh);
  }

  private void announce(boolean fresh) {
    Standing standing = standing(fresh);
    neighbours.forEach(site -> context.send(site, standing));
  }
}
