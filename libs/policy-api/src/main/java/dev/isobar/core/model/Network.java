package dev.isobar.core.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The delays between sites, and who is whose neighbour. Sites are named by their index. */
public final class Network {
  /** A path in both directions, with its one-way delay and its share of voice packets lost. */
  public record Link(int a, int b, long delay, double loss) {
    public Link {
      InvalidField.require(a != b, "between", "needs two different sites");
      InvalidField.requireTime("delay", delay);
      InvalidField.requireBetween("loss", loss, 0, 1);
    }
  }

  private final int sites;
  private final long defaultDelay;
  private final double defaultLoss;
  private final List<Link> links;
  private final Long2ObjectOpenHashMap<Link> linkByPair = new Long2ObjectOpenHashMap<>();
  private final List<List<Integer>> neighbours;

  /** The default delay and loss hold between sites that have no link. */
  public Network(int sites, long defaultDelay, double defaultLoss, List<Link> links) {
    InvalidField.requireTime("delay", defaultDelay);
    InvalidField.requireBetween("loss", defaultLoss, 0, 1);
    this.sites = sites;
    this.defaultDelay = defaultDelay;
    this.defaultLoss = defaultLoss;
    this.links = List.copyOf(links);
    for (Link link : links) {
      linkByPair.put(pair(link.a(), link.b()), link);
    }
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

  public long longestDelay() {
    long longest = defaultDelay;
    for (Link link : links) {
      longest = Math.max(longest, link.delay());
    }
    return longest;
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
