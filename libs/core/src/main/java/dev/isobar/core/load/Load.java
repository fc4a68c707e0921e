package dev.isobar.core.load;

import dev.isobar.core.model.Site;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The fullest resource, and the share of it that is used or asked for. */
public record Load(Resource resource, double share) {
  /** Some sites, for some time. */
  public record Supply(List<Site> sites, double seconds) {}

  /**
   * How full a site was over some time. For one moment, pass what is held and 1 second.
   *
   * @param others null if it is not known, which leaves only the cores
   */
  public static Load used(
      Site site, double coreSeconds, @Nullable Occupancy others, double seconds) {
    return used(List.of(new Supply(List.of(site), seconds)), coreSeconds, others);
  }

  /** The same for a site that has changed meanwhile. */
  public static Load used(List<Supply> supply, double coreSeconds, @Nullable Occupancy others) {
    Occupancy held = others == null ? Occupancy.NONE : others;
    return fullest(
        resource -> ratio(resource.amount(coreSeconds, held), capacity(resource, supply)));
  }

  /** The work that arrived in some time, over what these sites could do in it. */
  public static Load offered(List<Site> sites, OfferedWork work, double seconds) {
    return offered(List.of(new Supply(sites, seconds)), work);
  }

  /** The same for sites that have changed meanwhile. */
  public static Load offered(List<Supply> supply, OfferedWork work) {
    return fullest(resource -> offered(resource, supply, work));
  }

  /** How much there was of a resource, times its seconds. */
  public static double capacity(Resource resource, List<Supply> supply) {
    return total(supply, resource::capacity);
  }

  private static double offered(Resource resource, List<Supply> supply, OfferedWork work) {
    double forCalls = total(supply, site -> callCapacity(resource, site, work.calls()));
    // A faster site frees what a batch job holds sooner.
    double forBatch = total(supply, site -> resource.capacity(site) * site.effectiveSpeed());
    return ratio(resource.amount(0, work.calls()), forCalls)
        + ratio(resource.amount(work.coreSeconds(), work.batch()), forBatch);
  }

  private static double total(List<Supply> supply, ToDoubleFunction<Site> capacity) {
    double total = 0;
    for (Supply part : supply) {
      double atOnce = 0;
      for (Site site : part.sites()) {
        atOnce += capacity.applyAsDouble(site);
      }
      total += atOnce * part.seconds();
    }
    return total;
  }

  /** A call is as long on any site, but needs less of a faster core. */
  private static double callCapacity(Resource resource, Site site, Occupancy calls) {
    double callCores = Resource.CALL_CORES.capacity(site) * site.effectiveSpeed();
    return switch (resource) {
      case CALL_CORES -> callCores;
      // A site with lines to spare carries only the calls that its cores can.
      case LINES ->
          Math.min(resource.capacity(site), ratio(callCores * calls.lines(), calls.callCores()));
      default -> resource.capacity(site);
    };
  }

  private static Load fullest(ToDoubleFunction<Resource> share) {
    Load fullest = new Load(Resource.CORES, 0);
    for (Resource resource : Resource.values()) {
      double used = share.applyAsDouble(resource);
      // With no limit of their own, lines and call cores equal the cores but for rounding.
      if (used > fullest.share * (1 + 1e-6)) {
        fullest = new Load(resource, used);
      }
    }
    return fullest;
  }

  private static double ratio(double part, double whole) {
    return whole == 0 ? 0 : part / whole;
  }
}
