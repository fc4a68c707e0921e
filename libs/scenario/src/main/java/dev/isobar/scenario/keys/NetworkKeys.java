package dev.isobar.scenario.keys;

import dev.isobar.core.model.Network;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The keys under {@code network}. */
final class NetworkKeys {
  private static final int MAX_LINKS = 1_000_000;

  /** Steps right and down to half of a site's neighbours; the first two suffice for four. */
  private static final int[][] STEPS = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};

  private static final Keys PATH_KEYS = new Keys();
  private static final Key<Long> DELAY = PATH_KEYS.add("delay", Scalars.TIME, "One way.");
  private static final Key<Double> LOSS =
      PATH_KEYS.add(
          "loss", Scalars.SHARE, "The share of voice packets lost, which lowers call quality.");

  private static final Key<Double> BANDWIDTH =
      PATH_KEYS.add(
          "bandwidth",
          Scalars.MEGABITS_A_SECOND,
          "Megabits a second in each direction, which transfers share. Default: no limit.");

  private static final Keys LINK_KEYS = Keys.including(PATH_KEYS);
  private static final Key<List<String>> BETWEEN =
      LINK_KEYS.addRequired("between", new ListOf<>(Scalars.TEXT), "Two sites.");

  private static final Keys LATTICE_KEYS = Keys.including(PATH_KEYS);
  private static final Key<Integer> WIDTH =
      LATTICE_KEYS.addRequired(
          "width", Scalars.INTEGER, "Sites in a row. Rows fill in the order of the sites.");
  private static final Key<Integer> NEIGHBOURS =
      LATTICE_KEYS.add("neighbours", Scalars.INTEGER, "4 (the default) or 8.");
  private static final Key<Boolean> WRAP =
      LATTICE_KEYS.add("wrap", Scalars.FLAG, "Whether opposite edges meet.");

  static final Keys KEYS = Keys.including(PATH_KEYS);
  private static final Key<List<Section>> LINKS =
      KEYS.add(
          "links",
          new ListOf<>(LINK_KEYS),
          "Paths with their own delay, loss or bandwidth. Linked sites are neighbours.");
  private static final Key<Section> LATTICE =
      KEYS.add("lattice", LATTICE_KEYS, "Links the sites as a grid.");

  private final Map<Long, Network.Link> links = new LinkedHashMap<>();
  private final SiteNames sites;
  private final long delay;
  private final double loss;
  private final double bandwidth;

  private NetworkKeys(Section network, SiteNames sites) {
    this.sites = sites;
    // Or sites far apart on a lattice would be nearer, or better linked, than neighbours.
    this.delay = network.get(DELAY, network.section(LATTICE).get(DELAY, 0L));
    this.loss = network.get(LOSS, 0.0);
    this.bandwidth =
        network.get(BANDWIDTH, network.section(LATTICE).get(BANDWIDTH, Network.UNLIMITED));
    network.require(loss >= 0 && loss <= 1, LOSS, "must be from 0 to 1, or a percentage");
  }

  static Network read(Section network, SiteNames sites) {
    NetworkKeys reader = new NetworkKeys(network, sites);
    if (network.has(BANDWIDTH)) {
      // So that a bad default is blamed on its own line, not on a link that inherits it.
      reader.model(network);
    }
    if (network.has(LATTICE)) {
      reader.addLattice(network.get(LATTICE));
    }
    Set<Set<String>> stated = new HashSet<>();
    for (Section link : network.get(LINKS, List.of())) {
      link.require(
          stated.add(new HashSet<>(link.get(BETWEEN))), BETWEEN, "repeats an earlier link");
      reader.addLinks(link);
    }
    return new Network(
        sites.size(),
        reader.delay,
        reader.loss,
        reader.bandwidth,
        List.copyOf(reader.links.values()));
  }

  private void addLinks(Section link) {
    List<String> ends = link.get(BETWEEN);
    link.require(ends.size() == 2, BETWEEN, "needs two sites");
    List<Integer> these = link.build(() -> sites.find(BETWEEN.name(), ends.get(0)));
    List<Integer> those = link.build(() -> sites.find(BETWEEN.name(), ends.get(1)));
    link.require(these.size() > 1 || !these.equals(those), BETWEEN, "needs two different sites");
    link.require(
        links.size() + (long) these.size() * those.size() <= MAX_LINKS,
        BETWEEN,
        "makes over a million links in all");
    Network.Link model = model(link);
    for (int a : these) {
      for (int b : those) {
        add(a, b, model);
      }
    }
  }

  private void addLattice(Section lattice) {
    int width = lattice.get(WIDTH);
    lattice.require(
        width > 0 && sites.size() % width == 0,
        WIDTH,
        "must divide the " + sites.size() + " sites into full rows");
    int neighbours = lattice.get(NEIGHBOURS, 4);
    lattice.require(neighbours == 4 || neighbours == 8, NEIGHBOURS, "must be 4 or 8");
    boolean wrap = lattice.get(WRAP, false);
    int height = sites.size() / width;
    Network.Link model = model(lattice);
    for (int site = 0; site < sites.size(); site++) {
      for (int step = 0; step < neighbours / 2; step++) {
        int x = site % width + STEPS[step][0];
        int y = site / width + STEPS[step][1];
        if (wrap || (x >= 0 && x < width && y < height)) {
          add(site, y % height * width + Math.floorMod(x, width), model);
        }
      }
    }
  }

  private Network.Link model(Section path) {
    return path.build(
        () ->
            new Network.Link(
                0,
                1,
                path.get(DELAY, delay),
                path.get(LOSS, loss),
                path.get(BANDWIDTH, bandwidth)));
  }

  private void add(int a, int b, Network.Link model) {
    if (a != b) {
      int low = Math.min(a, b);
      int high = Math.max(a, b);
      links.put(
          (long) low * sites.size() + high,
          new Network.Link(low, high, model.delay(), model.loss(), model.bandwidth()));
    }
  }
}
