package dev.isobar.core.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The delays and bandwidths between sites, and who is whose neighbour. Sites are named by their
 * index.
 */
public final class Network {
  /** The bandwidth of a link over which data takes no time. */
  public static final double UNLIMITED = Double.POSITIVE_INFINITY;

  /**
   * A path in both directions, with its one-way delay and its share of voice packets lost.
   *
   * @param bandwidth megabits a second in each direction, or {@link #UNLIMITED}
   */
  public record Link(int a, int b, long delay, double loss, double bandwidth) {
    public Link {
      InvalidField.require(a != b, "between", "needs two different sites");
      InvalidField.requireTime("delay", delay);
      InvalidField.requireBetween("loss", loss, 0, 1);
      requireBandwidth(bandwidth);
    }

    /** A link with no limit on its bandwidth. */
    public Link(int a, int b, long delay, double loss) {
      this(a, b, delay, loss, UNLIMITED);
    }
  }

  private final int sites;
  private final long defaultDelay;
  private final double defaultLoss;
  private final double defaultBandwidth;
  private final boolean limited;
  private final long longestDelay;
  private final List<Link> links;
  private final Long2ObjectOpenHashMap<Link> linkByPair = new Long2ObjectOpenHashMap<>();
  private final List<List<Integer>> neighbours;

  /** A network with no default limit on bandwidth. */
  public Network(int sites, long defaultDelay, double defaultLoss, List<Link> links) {
    this(sites, defaultDelay, defaultLoss, UNLIMITED, links);
  }

  /** The defaults hold between sites that have no link. */
  public Network(
      int sites, long defaultDelay, double defaultLoss, double defaultBandwidth, List<Link> links) {
    requireBandwidth(defaultBandwidth);
    InvalidField.requireTime("delay", defaultDelay);
    InvalidField.requireBetween("loss", defaultLoss, 0, 1);
    this.sites = sites;
    this.defaultDelay = defaultDelay;
    this.defaultLoss = defaultLoss;
    this.defaultBandwidth = defaultBandwidth;
    boolean anyLimit = defaultBandwidth != UNLIMITED;
    long longest = defaultDelay;
    this.links = List.copyOf(links);
    for (Link link : links) {
      linkByPair.put(pair(link.a(), link.b()), link);
      anyLimit |= link.bandwidth() != UNLIMITED;
      longest = Math.max(longest, link.delay());
    }
    this.limited = anyLimit;
    this.longestDelay = longest;
    this.neighbours = findNeighbours();
  }

  public static Network uniform(int sites, long delay) {
    return new Network(sites, delay, 0, List.of());
  }

  /** The one-way delay; 0 within a site. */
  public long delay(int from, int to) {
    if (from == to) {
      return 0;
    }
    Link link = link(from, to);
    return link == null ? defaultDelay : link.delay();
  }

  public double loss(int from, int to) {
    if (from == to) {
      return 0;
    }
    Link link = link(from, to);
    return link == null ? defaultLoss : link.loss();
  }

  /** Whether any link has a limit on its bandwidth. If none has, data takes no time to move. */
  public boolean limited() {
    return limited;
  }

  /**
   * Megabits a second from one place to another; {@link #UNLIMITED} within one. External clouds,
   * which are numbered after the sites, have the default.
   */
  public double bandwidth(int from, int to) {
    if (from == to) {
      return UNLIMITED;
    }
    Link link = from < sites && to < sites ? link(from, to) : null;
    return link == null ? defaultBandwidth : link.bandwidth();
  }

  /** Whether an input has to cross a link with a limit to reach this place. */
  public boolean takesTime(Input input, int to) {
    return bandwidth(input.site(), to) != UNLIMITED;
  }

  /** How long this much data occupies a link that carries nothing else. The delay is not in it. */
  public long transferTime(int from, int to, double megabytes) {
    return Math.min(Time.LIMIT, Time.ofSeconds(megabytes * Byte.SIZE / bandwidth(from, to)));
  }

  /** The same for several inputs, of which those from one place share its link. */
  public long transferTime(List<Input> inputs, int to) {
    if (!limited) {
      return 0;
    }
    long longest = 0;
    for (Input input : Input.totalsBySite(inputs)) {
      longest = Math.max(longest, transferTime(input.site(), to, input.megabytes()));
    }
    return longest;
  }

  public long longestDelay() {
    return longestDelay;
  }

  /** The sites linked to this one, in order. In a network with no links, sites form a ring. */
  public List<Integer> neighbours(int site) {
    return neighbours.get(site);
  }

  /**
   * The accepted site with the least delay from {@code from}, or -1. Of equally near sites it takes
   * the {@code turn}-th, so that a lost site's share does not all fall on one neighbour.
   */
  public int nearest(int from, long turn, IntPredicate accepted) {
    if (accepted.test(from)) {
      return from;
    }
    IntArrayList nearest = new IntArrayList();
    long least = Time.NEVER;
    for (int site = 0; site < sites; site++) {
      long delay = delay(from, site);
      if (delay <= least && accepted.test(site)) {
        if (delay < least) {
          nearest.clear();
          least = delay;
        }
        nearest.add(site);
      }
    }
    return nearest.isEmpty() ? -1 : nearest.getInt(Math.floorMod(turn, nearest.size()));
  }

  public List<Link> links() {
    return links;
  }

  public long defaultDelay() {
    return defaultDelay;
  }

  public double defaultLoss() {
    return defaultLoss;
  }

  public double defaultBandwidth() {
    return defaultBandwidth;
  }

  private static void requireBandwidth(double bandwidth) {
    if (bandwidth != UNLIMITED) {
      InvalidField.requireBetween("bandwidth", bandwidth, 0.001, 1e9);
    }
  }

  private @Nullable Link link(int from, int to) {
    return links.isEmpty() ? null : linkByPair.get(pair(from, to));
  }

  private long pair(int a, int b) {
    return (long) Math.min(a, b) * sites + Math.max(a, b);
  }

  private List<List<Integer>> findNeighbours() {
    List<Set<Integer>> found = new ArrayList<>();
    for (int site = 0; site < sites; site++) {
      found.add(new TreeSet<>());
      if (links.isEmpty() && sites > 1) {
        found.get(site).addAll(List.of((site + 1) % sites, (site + sites - 1) % sites));
      }
    }
    for (Link link : links) {
      found.get(link.a()).add(link.b());
      found.get(link.b()).add(link.a());
    }
    List<List<Integer>> lists = new ArrayList<>();
    for (Set<Integer> set : found) {
      lists.add(List.copyOf(set));
    }
    return lists;
  }
}
