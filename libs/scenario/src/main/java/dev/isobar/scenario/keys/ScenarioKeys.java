package dev.isobar.scenario.keys;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Node;
import dev.isobar.scenario.yaml.Place;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The top-level keys, and the reading of a whole scenario. */
public final class ScenarioKeys {
  public static final Keys KEYS = Keys.including(PolicyKeys.KEYS, RuleKeys.KEYS);
  private static final Key<String> NAME =
      KEYS.add("name", Scalars.TEXT, "Shown in results. Default: the file's name.");
  private static final Key<Long> SEED =
      KEYS.add("seed", Scalars.WHOLE, "Fixes every random choice of a run. Default 1.");
  private static final Key<List<Section>> SITES =
      KEYS.add("sites", new ListOf<>(SiteKeys.KEYS), "The data centres.");
  private static final Key<Section> NETWORK =
      KEYS.add(
          "network",
          NetworkKeys.KEYS,
          "Delay and loss between sites that have no link, and the links.");
  private static final Key<Section> CLOCK =
      KEYS.add("clock", ClockKeys.KEYS, "The time zone, alignment and part of all traces.");
  private static final Key<List<Section>> WORKLOAD =
      KEYS.add(
          "workload",
          new ListOf<>(WorkloadKeys.KEYS),
          "Traces, generators and lists of jobs, merged by arrival.");
  private static final Key<List<Section>> FAULTS =
      KEYS.add("faults", new ListOf<>(FaultKeys.KEYS), "What goes wrong, and when.");

  static {
    KEYS.add("$schema", Scalars.TEXT, "Where an editor finds the JSON Schema.");
  }

  private final Section root;
  private final ScenarioContext context;
  private final WorkloadKeys workload;
  private final SiteList sites;
  private final Federation federation;

  /** Reads the federation. Paths are relative to {@code folder}. */
  public ScenarioKeys(Node tree, Path folder) {
    root = KEYS.read(tree, "");
    root.require(!root.get(SITES).isEmpty(), SITES, "needs at least one site");
    context = new ScenarioContext(folder, root.section(CLOCK));
    workload = new WorkloadKeys(root.get(WORKLOAD, List.of()), context);
    sites = new SiteList(root.get(SITES), context, workload.traces());
    federation =
        new Federation(
            sites.sites,
            NetworkKeys.read(root.section(NETWORK), sites.names),
            RuleKeys.read(root, sites.names, context));
  }

  /** The tree with its name first, since text that is copied elsewhere loses its file's name. */
  public static Node named(Node tree, String defaultName) {
    Map<String, Node> entries = new LinkedHashMap<>();
    entries.put(NAME.name(), new Node.Scalar(defaultName, tree.place()));
    entries.putAll(KEYS.read(tree, "").node().entries());
    return new Node.Mapping(entries, tree.place());
  }

  public Federation federation() {
    return federation;
  }

  public Scenario scenario(String defaultName) {
    return new Scenario(
        root.get(NAME, defaultName),
        root.get(SEED, 1L),
        federation,
        PolicyKeys.read(root),
        workload.workload(
            sites.names,
            sites.sites,
            sites.derived(),
            federation.network(),
            notes -> context.addNotes(notes, federation.rules().measure())),
        FaultKeys.read(root.get(FAULTS, List.of()), sites.names));
  }

  public void checkPolicies(PolicyCatalog catalog) {
    PolicyKeys.check(root, catalog);
    catalog.choose(PolicyKeys.read(root), federation);
  }

  public boolean readsSeriesFiles() {
    return context.hasSeries();
  }

  public List<Path> files() {
    return context.files();
  }

  /** A tree for the same federation that names no file. */
  public Node standalone() {
    Place place = root.node().place();
    return RuleKeys.standalone(root, federation.rules().overflow())
        .with(SITES.name(), new Node.Sequence(sites.standalone(), place))
        .with(WORKLOAD.name(), new Node.Sequence(workload.withoutTraces(), place));
  }
}
