package dev.isobar.core.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sites, the network between them and the rules they share. A site's index is its address. */
public final class Federation {
  private final List<Site> sites;

  /** The same sites. A pass over all of them reads an array faster. */
  private final Site[] byIndex;

  private final Network network;
  private final Rules rules;
  private final int size;
  private final long leastCapacity;

  /** Every site can take a call of up to this size from any home. */
  private final long commonCallSize;

  private final boolean hasGpus;
  private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

  public Federation(List<Site> sites, Network network, Rules rules) {
    InvalidField.require(!sites.isEmpty(), "sites", "needs at least one site");
    this.sites = List.copyOf(sites);
    this.byIndex = sites.toArray(Site[]::new);
    this.network = network;
    this.rules = rules;
    this.size = sites.size();
    this.leastCapacity =
        Collections.min(sites, Comparator.comparingLong(Site::capacity)).capacity();
    this.commonCallSize =
        network.longestDelay() > rules.maxCallDelay()
            ? -1
            : largestCall(
                Collections.min(sites, Comparator.comparingLong(Federation::largestCall)));
    this.hasGpus = sites.stream().anyMatch(site -> site.gpus() > 0);
  }

  /** These sites with no delay between them, under the default rules. */
  public static Federation of(Site... sites) {
    return new Federation(List.of(sites), Network.uniform(sites.length, 0), Rules.DEFAULT);
  }

  public List<Site> sites() {
    return sites;
  }

  public Network network() {
    return network;
  }

  public Rules rules() {
    return rules;
  }

  /**
   * The one value of this type that is derived from this federation, made on first use. A table of
   * all sites that each balancer made for itself would take memory for each pair of sites. Runs on
   * other threads may share the value, so nothing of one run may show in it.
   */
  public <T> T derived(Class<T> type, Function<Federation, T> derive) {
    if (!derived.containsKey(type)) {
      // Not computeIfAbsent, which forbids one derivation to use another.
      derived.putIfAbsent(type, derive.apply(this));
    }
    return type.cast(derived.get(type));
  }

  /** Whether any site's or cloud's carbon or electricity price changes with time. */
  public boolean tariffsVary() {
    return Stream.concat(
            sites.stream().map(Site::tariff),
            rules.overflow().clouds().stream().map(Overflow.Cloud::tariff))
        .anyMatch(tariff -> tariff.carbon().varies() || tariff.electricityPrice().varies());
  }

  public boolean hasGpus() {
    return hasGpus;
  }

  public Federation withRules(Rules other) {
    return new Federation(sites, network, other);
  }

  /** The same, with the tariff of each site and then of each cloud changed. */
  public Federation withTariffs(UnaryOperator<Tariff> change) {
    List<Site> changed =
        sites.stream().map(site -> site.withTariff(change.apply(site.tariff()))).toList();
    Overflow overflow = rules.overflow();
    List<Overflow.Cloud> clouds =
        overflow.clouds().stream()
            .map(
                cloud ->
                    new Overflow.Cloud(
                        cloud.name(),
                        cloud.speed(),
                        change.apply(cloud.tariff()),
                        cloud.efficiency(),
                        cloud.delay()))
            .toList();
    return new Federation(
        changed,
        network,
        rules.withOverflow(new Overflow(clouds, overflow.after(), overflow.budget())));
  }

  public int size() {
    return size;
  }

  public Site site(int index) {
    return byIndex[index];
  }

  /** The index of the site with this name, or -1. It scans the sites. */
  public int indexOf(String name) {
    int place = placeOf(name);
    return place < size ? place : -1;
  }

  /** The speed of a core on the fastest site or external cloud. */
  public double highestSpeed() {
    double highest = 0;
    for (int place = 0; place < places(); place++) {
      highest =
          Math.max(highest, place < size ? site(place).effectiveSpeed() : cloud(place).speed());
    }
    return highest;
  }

  /** How many sites and external clouds there are. The clouds are numbered after the sites. */
  public int places() {
    return size + rules.overflow().clouds().size();
  }

  /** The index of the site or external cloud with this name, or -1. */
  public int placeOf(@Nullable String name) {
    for (int place = 0; place < places(); place++) {
      if (placeName(place).equals(name)) {
        return place;
      }
    }
    return -1;
  }

  public String placeName(int index) {
    return index < size() ? site(index).name() : cloud(index).name();
  }

  /** Of a site or an external cloud. */
  public Tariff tariff(int place) {
    return place < size ? site(place).tariff() : cloud(place).tariff();
  }

  /** Of a site or an external cloud. */
  public @Nullable String address(int place) {
    return place < size ? site(place).address() : cloud(place).address();
  }

  /** The one-way delay between two different places, either of which may be an external cloud. */
  public long dataDelay(int from, int to) {
    int last = Math.max(from, to);
    return last < size ? network.delay(from, to) : cloud(last).delay();
  }

  public Overflow.Cloud cloud(int index) {
    return rules.overflow().clouds().get(index - size());
  }

  /** Why an empty and awake site could not run this job of that home, or null if it could. */
  public @Nullable Misfit misfit(Job job, int home, int index) {
    Site site = byIndex[index];
    if (job.kind() == JobKind.VOIP) {
      if (site.limits().callsPerServer() == 0
          || site.footprint(job.kind(), job.cores()) > site.serverCallCapacity()) {
        return Misfit.CALL_SIZE;
      }
      if (network.delay(home, index) > rules.maxCallDelay()) {
        return Misfit.CALL_DELAY;
      }
    } else if (job.cores() > site.capacity()) {
      return Misfit.CORES;
    }
    JobOptions options = job.options();
    if (options.plain()) {
      return null;
    }
    if (options.pinned() && index != home) {
      return Misfit.PINNED;
    }
    if (options.gpus() > site.gpus()) {
      return Misfit.GPUS;
    }
    if (options.memory() > site.limits().memory()) {
      return Misfit.MEMORY;
    }
    if (options.bandwidth() > site.limits().bandwidth()) {
      return Misfit.BANDWIDTH;
    }
    return options.requires().isEmpty() || site.features().containsAll(options.requires())
        ? null
        : Misfit.FEATURES;
  }

  public boolean canRun(Job job, int home, int index) {
    return fitsAnywhere(job) || misfit(job, home, index) == null;
  }

  /** True of most jobs: those that ask only for cores, and for no more than the least site has. */
  public boolean fitsAnywhere(Job job) {
    return job.cores() <= (job.kind() == JobKind.BATCH ? leastCapacity : commonCallSize)
        && job.options().plain();
  }

  private static long largestCall(Site site) {
    return site.limits().callsPerServer() == 0 || site.serverCallCapacity() == 0
        ? -1
        : (long) (site.serverCallCapacity() * site.effectiveSpeed());
  }

  /** Whether any of these sites could run the job. Its home is tried first. */
  public boolean anyCanRun(Job job, int home, IntPredicate among) {
    if (among.test(home) && canRun(job, home, home)) {
      return true;
    }
    for (int site = 0; site < size; site++) {
      if (among.test(site) && canRun(job, home, site)) {
        return true;
      }
    }
    return false;
  }

  /** The harmonic mean of the sites' speeds: work over this is its mean run time on them. */
  public double meanSpeed() {
    return size() / sites().stream().mapToDouble(site -> 1 / site.effectiveSpeed()).sum();
  }
}
